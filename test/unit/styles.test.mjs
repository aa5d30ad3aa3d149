import assert from 'node:assert/strict';
import { explicitFixes } from '../../server/src/core/diagnostics/explicit-fixes.ts';
import { looksLikePlan } from '../../server/src/core/plan/looks-like-plan.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { spliceAll } from '../../server/src/core/text/span.ts';
import { fence, task } from '../support/plans.mjs';
import { judge } from '../support/reliability-memory.mjs';

const FILES = { 'a.ts': 'retry(1);\n' };
const [OLD, NEW] = ['retry(1);', 'retry(3);'].map((text) => fence(text, 'ts'));
const lines = (...parts) => parts.join('\n\n');

describe('styles of steps', () => {
  const cases = [
    [
      'tasks with bold steps',
      ['# Plan', '### Task 1: A', '- [ ] **Step 1: Test**', 'Run: `npm test`', '### Task 2: B', '**Step 1: Code**'],
      ['0 Task 1: A', '0 Task 2: B'],
    ],
    ['step headings', ['# Plan', '## Work', '### Step 1: A', '#### Detail', '### STEP 2: B'], ['0 Work', '0 Work']],
    ['task ids', ['## Phase 1', '- [ ] T001 [P] Add a model\n- [X] T002 Add a view'], ['0 Phase 1', '0 Phase 1']],
    [
      'dotted numbers',
      ['## 1. Core', '- [ ] 1. A\n- [ ] 1.1 B\n  - [ ] 1.2 C'],
      ['0 1. Core', '1 1. Core', '2 1. Core'],
    ],
    ['criteria', ['## Phase 1', '### Success Criteria', '* [ ] It builds: `make`'], ['0 Phase 1 > Success Criteria']],
    ['boxes in a fence', [fence('- [ ] no step', 'md')], []],
  ];
  for (const [name, parts, expected] of cases) {
    it(name, () => {
      const { steps } = parsePlan(lines(...parts));
      assert.deepEqual(
        steps.map(({ level, groups }) => `${level} ${groups.join(' > ')}`),
        expected,
      );
    });
  }

  it('gives a step the edits, commands and commit of its unindented body', () => {
    const first = ['- [ ] **Step 1: Code**', 'In `a.ts`, replace', OLD, 'with', NEW, 'Run: `npm test`\nExpected: PASS'];
    const second = ['- [ ] **Step 2: Commit**', fence('git commit -am "Try harder"', 'bash')];
    const { steps } = parsePlan(lines(...first, ...second));
    assert.deepEqual(
      [steps[0].actions.map(({ kind }) => kind), Boolean(steps[1].reading.commits)],
      [['edit', 'run'], true],
    );
  });
});

describe('look-alikes', () => {
  const cases = [
    ['a comparison with no file', 'Before:', OLD, 'After:', NEW],
    ['output', '### `a.ts`', 'Output before:', fence('1 try'), 'Output after:', fence('3 tries')],
    ['a pattern', '### `a.ts`', 'Pattern to follow:', OLD],
    ['an example of a change', '### `a.ts`', 'For example:', OLD, 'becomes', NEW],
    ['a command and its output', '- [ ] Run:', fence('node a.ts', 'sh'), 'Expected output:', fence('ok')],
    ['a diff with no file', 'The design changes so:', fence('-a\n+b', 'diff')],
  ];
  for (const [name, ...parts] of cases) {
    it(`${name} is no edit`, () => {
      const { states, findings } = judge(lines(...parts), FILES);
      assert.deepEqual([states, findings], [[], []]);
    });
  }
});

describe('a broken nested fence', () => {
  const content = `# Use\n\n${fence('npm start', 'sh')}\n\nThat is all.`;
  const plan = lines(
    '- [ ] **Step 1: Write**',
    'Create `USE.md`:',
    fence(content, 'markdown'),
    '- [ ] **Step 2: Read**',
  );

  it('gets one warning, and nothing is written', () => {
    const { findings, result } = judge(plan, {});
    assert.deepEqual([findings.map(({ code }) => code), result], [['fence-nested'], {}]);
  });

  it('is mended by its fix', () => {
    const mended = judge(spliceAll(plan, judge(plan, {}).findings[0].fix.changes), {});
    assert.deepEqual([mended.result, mended.plan.steps.length], [{ 'USE.md': `${content}\n` }, 2]);
  });
});

describe('the quick fixes that spell an edit out', () => {
  const TWO = { ...FILES, 'b.ts': FILES['a.ts'] };
  const cases = [
    ['Name the target: path=b.ts', ['**Files:** `a.ts`, `b.ts`', 'Replace', OLD, 'with', NEW], 'b.ts', 'retry(3);\n'],
    ['Mark this block and the next', ['- [ ] In `a.ts`, edit', OLD, 'Ideally:', NEW], 'a.ts', 'retry(3);\n'],
    ['Mark as added at the end', ['- [ ] In `a.ts`, add somewhere:', NEW], 'a.ts', 'retry(1);\nretry(3);\n'],
    ['Mark as a new file', ['- [ ] In `c.ts`, sketch:', NEW], 'c.ts', 'retry(3);\n'],
    ['Mark as no edit', ['- [ ] In `a.ts`, add somewhere:', NEW], 'a.ts', 'retry(1);\n'],
  ];
  for (const [title, parts, path, text] of cases) {
    it(title, () => {
      const { plan, edits } = judge(lines(...parts), TWO);
      const fix = explicitFixes({ base: { folder: '' }, task: { plan }, edits }, edits[0]).find((one) =>
        one.title.startsWith(title),
      );
      const { states, result } = judge(spliceAll(plan.text, fix.changes), TWO);
      assert.deepEqual([states.filter((state) => state !== 'ready'), result], [[], { ...TWO, [path]: text }]);
    });
  }
});

describe('what counts as a plan', () => {
  const TASK = lines('### Task 1: Work', '- [ ] **Step 1: Code**');
  const cases = [
    [true, 'a task, wherever it lies', 'notes/a.md', TASK],
    [true, 'a native task', 'a.md', task({ head: '**Commit subject:** `Work`' })],
    [true, 'task ids', 'a.md', '- [ ] T001 Add a model'],
    [true, 'an explicit edit', 'a.md', fence('x', 'ts create path=a.ts')],
    [true, 'an explicit edit with its path first', 'a.md', fence('x', 'ts path=a.ts create')],
    [true, 'boxes in a folder of plans', 'plans/a.md', '- [ ] Work', true],
    [true, 'a task about a migration', 'plans/migrate-users.md', TASK, true],
    [true, 'a task about a release', 'plans/release-script.md', TASK, true],
    [true, 'a task about a history view', 'plans/history-view.md', TASK, true],
    [false, 'prose in a folder of plans', 'plans/a.md', 'Some ideas.', true],
    [false, 'a README', 'plans/README.md', TASK, true],
    [false, 'a template', 'plans/task-template.md', TASK, true],
    [false, 'a migration guide', 'docs/migrating-to-v2.md', lines('## Step 1', 'Before:', OLD, 'After:', NEW)],
    [false, "an agent's prompt", '.agent/commands/write-plan.md', TASK, true],
    [false, 'a checklist', 'notes.md', '- [ ] Buy milk'],
    [false, 'a manual that shows a task', 'docs/a.md', fence(TASK, 'markdown')],
    [false, 'a manual that shows a task between tildes', 'docs/a.md', `~~~markdown\n${TASK}\n~~~`],
  ];
  for (const [expected, name, path, text, matchesGlob = false] of cases) {
    it(`${name}: ${expected}`, () => assert.equal(looksLikePlan(path, text, matchesGlob), expected));
  }
});
