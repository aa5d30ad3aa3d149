import assert from 'node:assert/strict';
import { fence } from '../support/plans.mjs';
import { judge } from '../support/reliability-memory.mjs';

// Every file holds the block, so only the plan's words can choose among them.
const FILES = Object.fromEntries(
  ['src/a.ts', 'src/b.ts', 'src/index.ts', 'lib/index.ts'].map((path) => [path, 'retry(1);\n']),
);
const blocks = (info = 'ts') => `${fence('retry(1);', info)}\n\nwith\n\n${fence('retry(3);', 'ts')}`;
const PAIR = `Replace\n\n${blocks()}`;
const aim = (plan, files = FILES) => judge(plan, files).edits.map(({ state, path }) => `${state} ${path}`);
const label = (plan) => JSON.stringify(plan.replace(blocks(), '…'));

describe('the target of an edit', () => {
  const named = [
    `In \`src/a.ts\`, replace\n\n${blocks()}`,
    `In src/a.ts, replace\n\n${blocks()}`,
    `In **src/a.ts**, replace\n\n${blocks()}`,
    `In [a.ts](src/a.ts), replace\n\n${blocks()}`,
    `In \`a.ts\`, replace\n\n${blocks()}`,
    `In \`.\\src\\a.ts\`, replace\n\n${blocks()}`,
    `In \`/project/src/a.ts\`, replace\n\n${blocks()}`,
    `In \`src/a.ts:120-140\`, replace\n\n${blocks()}`,
    `In \`src/a.ts#L12\`, replace\n\n${blocks()}`,
    `Open \`src/a.ts\`. It tries only once.\n\n${PAIR}`,
    `### \`src/a.ts\`\n\n${PAIR}`,
    `### 2. Try harder (\`src/a.ts\`)\n\n${PAIR}`,
    `**File**: \`src/a.ts\`\n**Changes**: as in \`src/b.ts\`\n\n${PAIR}`,
    `- [ ] **Step 1: Update \`src/a.ts\`**\n\n${PAIR}`,
    `### Task 1\n\n**Files:**\n- Modify: \`src/a.ts:3-9\`\n- Create: \`src/c.ts\`\n\n- [ ] **Step 1: Work**\n\n${PAIR}`,
    `## Files\n\n- \`src/a.ts\`\n\n## Edits\n\n${PAIR}`,
    `Replace\n\n${blocks('ts title="src/a.ts"')}`,
    `In \`src/b.ts\`, replace\n\n${blocks('ts path=src/a.ts')}`,
    `In \`src/a.ts\`, like \`src/b.ts\`, replace\n\n${blocks()}`,
    `In \`src/a.ts\` (not in \`src/b.ts\`), replace\n\n${blocks()}`,
    `As we did in \`src/b.ts\`, in \`src/a.ts\` replace\n\n${blocks()}`,
    `### \`src/a.ts\`\n\nDo not edit \`src/b.ts\`.\n\n${PAIR}`,
    `### \`src/b.ts\`\n\nThat is all here.\n\nIn \`src/a.ts\`, replace\n\n${blocks()}`,
    `### \`src/b.ts\`\n\nThat is all here.\n\nReplace this line in \`src/a.ts\`:\n\n${blocks()}`,
  ];
  for (const plan of named) it(label(plan), () => assert.deepEqual(aim(plan), ['ready src/a.ts']));

  const unnamed = [
    PAIR,
    `### \`src/a.ts\`\n\nNothing here.\n\n### The rest\n\n${PAIR}`,
    `See \`src/b.ts\` for the idea.\n\n${PAIR}`,
    `Leave \`src/b.ts\` alone.\n\n${PAIR}`,
    `In \`client.retry\`, replace\n\n${blocks()}`,
    `**Files:**\n- Modify: \`src/a.ts\`\n- Modify: \`src/b.ts\`\n\n${PAIR}`,
  ];
  for (const plan of unnamed) it(`is unknown in ${label(plan)}`, () => assert.deepEqual(aim(plan), ['no-target null']));

  it('is the file that the lead-in appends to, though an earlier line names another', () =>
    assert.deepEqual(aim(`**File:** \`src/b.ts\`\n\nAppend to \`src/a.ts\`:\n\n${fence('log();', 'ts')}`), [
      'ready src/a.ts',
    ]));

  it('is not guessed from a bare name that fits two files', () =>
    assert.deepEqual(aim(`In \`index.ts\`, replace\n\n${blocks()}`), ['no-file null']));

  it('is the listed one of two files with a bare name', () =>
    assert.deepEqual(aim(`**Files:**\n- Modify: \`lib/index.ts\`\n\nIn \`index.ts\`, replace\n\n${blocks()}`), [
      'ready lib/index.ts',
    ]));

  it('is the only listed file that holds the block', () =>
    assert.deepEqual(aim(unnamed.at(-1), { ...FILES, 'src/a.ts': 'other();\n' }), ['ready src/b.ts']));

  it('is not traded for a file that happens to hold the block', () =>
    assert.deepEqual(aim(named[0], { ...FILES, 'src/a.ts': 'other();\n' }), ['missing src/a.ts']));

  it('stays ambiguous in spite of a line hint', () =>
    assert.deepEqual(aim(`In \`a.ts:2\`, replace\n\n${blocks()}`, { 'a.ts': 'retry(1);\nretry(1);\n' }), [
      'ambiguous a.ts',
    ]));
});
