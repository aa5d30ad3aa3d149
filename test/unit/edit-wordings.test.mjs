import assert from 'node:assert/strict';
import * as wordings from '../../server/src/core/plan/edits/wordings.ts';
import { fence } from '../support/plans.mjs';
import { judge } from '../support/reliability-memory.mjs';

const TEXT = 'open();\nretry(1);\nclose();\n';
const [OLD, NEW, ADDED] = ['retry(1);', 'retry(3);', 'log();'].map((text) => fence(text, 'ts'));
const REPLACED = 'open();\nretry(3);\nclose();\n';
const inStep = (...parts) => ['- [ ] **Step 1: Work**', '**File:** `a.ts`', ...parts].join('\n\n');

/** Checks the plan, applies it, and applies it again. */
function assertMakes(plan, changed) {
  const files = { 'a.ts': TEXT };
  const first = judge(plan, files);
  assert.deepEqual(new Set(first.states), new Set(['ready']));
  assert.deepEqual(first.result, { ...files, ...changed });
  const again = judge(plan, first.result, { appliedTo: files });
  assert.deepEqual(new Set(again.states), new Set(['applied']));
  assert.deepEqual(again.result, first.result);
}

describe('the tables of wordings', () => {
  for (const [name, rows] of Object.entries(wordings).filter(([, value]) => Array.isArray(value))) {
    it(`${name} matches its own examples`, () => {
      for (const { pattern, examples } of rows) {
        assert.notEqual(examples.length, 0);
        for (const example of examples) assert.match(example, pattern);
      }
    });
  }
});

describe('a before and an after block', () => {
  const cases = [
    ['Replace', 'with'],
    ['Change', 'to:'],
    ['Find:', 'Replace with:'],
    ['**Before:**', '**After:**'],
    ['#### Before', '#### After'],
    ['Old:', 'New:'],
    ['Current code (lines 2-3):', 'Required change:'],
    ['The line', 'becomes'],
    ['This line', 'should now read:'],
    ['Swap', 'for'],
    ['From:', 'To:'],
    ['It currently reads:', 'Make it:'],
    ['Locate the call:', 'Update it to:'],
    ['Locate the call:', 'Rewrite it like this:'],
    ['Instead of', 'use'],
    ['Where it says', 'write:'],
    ['Remove:', 'Add:'],
    ['Delete this line:', 'and put this in its place:'],
    ['Take out', 'and use this instead:'],
    ['The call is now:', 'It needs to be:'],
    ['Find:', 'Replace it with the version below, which tries harder.'],
    ['Find:', 'One try is too few. Change it to:'],
    ['Existing:', 'Should be:'],
    ['Original:', 'Updated:'],
    ['- Old:', '- New:'],
    ['Find this:', 'Replace it:'],
    ['Before the change:', 'After the change:'],
    ['Current code:', 'New code that tries three times, since the first two calls often meet a cold cache:'],
    ['Replace', '→'],
    ['修改前：', '修改后：'],
    ['변경 전:', '변경 후:'],
    ['Vorher:', 'Nachher:'],
  ];
  for (const [lead, link] of cases) {
    it(`${lead} … ${link}`, () => assertMakes(inStep(lead, OLD, link, NEW), { 'a.ts': REPLACED }));
  }

  it('may repeat the quoted text with an addition', () =>
    assertMakes(inStep('It currently reads:', OLD, 'Add a log call:', fence('retry(1);\nlog();')), {
      'a.ts': TEXT.replace('close', 'log();\nclose'),
    }));

  for (const place of ['Before the `close` call:', 'Before `close()`:', 'Before line 3:']) {
    it(`is not opened by a place: ${place}`, () => {
      const plan = inStep(place, OLD, 'Replace the last line of the function with:', ADDED);
      assert.deepEqual(judge(plan, { 'a.ts': TEXT }).result, { 'a.ts': TEXT });
    });
  }

  it('loses the indentation of its list', () =>
    assertMakes(`1. In \`a.ts\`, replace\n\n${[OLD, 'with', NEW].join('\n\n').replace(/^/gm, '   ')}`, {
      'a.ts': REPLACED,
    }));
});

describe('other edits', () => {
  const [BELOW, ABOVE] = ['retry(1);\nlog();', 'log();\nretry(1);'].map((text) => TEXT.replace('retry(1);', text));
  const WITHOUT = 'open();\nclose();\n';
  const cases = [
    [`${TEXT}log();\n`, 'Append:', ADDED],
    [`${TEXT}log();\n`, 'Append to `a.ts`:', ADDED],
    [`${TEXT}log();\n`, 'Add this at the end of the file:', ADDED],
    [`${TEXT}log();\n`, 'At the bottom of `a.ts`, add:', ADDED],
    [BELOW, 'After the line `retry(1);`, add:', ADDED],
    [BELOW, 'Insert this right below `retry(1);`:', ADDED],
    [BELOW, 'After this line:', OLD, 'add:', ADDED],
    [BELOW, 'Find:', OLD, 'Add below it:', ADDED],
    [BELOW, 'Find:', OLD, 'Immediately after it, insert:', ADDED],
    [BELOW, 'Insert', ADDED, 'after', OLD],
    [ABOVE, 'Insert', ADDED, 'before', OLD],
    [ABOVE, 'Before `retry(1);`, add:', ADDED],
    [ABOVE, 'Above this line:', OLD, 'insert:', ADDED],
    [WITHOUT, 'Delete this line:', OLD],
    [WITHOUT, 'Remove:', OLD],
    [WITHOUT, 'Find:', OLD, 'Delete it.'],
    [WITHOUT, 'Replace', OLD, 'with nothing.'],
    [REPLACED, fence('// Before\nretry(1);\n\n// After\nretry(3);', 'ts')],
    [REPLACED, fence('# OLD:\nretry(1);\n# NEW:\nretry(3);')],
    [REPLACED, fence(' open();\n-retry(1);\n+retry(3);', 'diff')],
    [REPLACED, fence('--- a/a.ts\n+++ b/a.ts\n@@ -2 +2 @@\n-retry(1);\n+retry(3);', 'diff')],
    [WITHOUT, fence(' open();\n-retry(1);\n close();', 'diff')],
    [REPLACED, fence('a.ts\n<<<<<<< SEARCH\nretry(1);\n=======\nretry(3);\n>>>>>>> REPLACE')],
    [WITHOUT, fence('<<<<<<< SEARCH\nretry(1);\n=======\n>>>>>>> REPLACE')],
  ];
  for (const [result, ...parts] of cases) {
    it(JSON.stringify(parts.join(' ')), () => assertMakes(inStep(...parts), { 'a.ts': result }));
  }

  it('deletes a block that is named by what it is', () =>
    assertMakes(inStep('Remove the old call:', OLD), { 'a.ts': WITHOUT }));

  const creations = [
    ['Create `src/b.ts`:', ADDED],
    ['Create `src/b.ts`.', 'With this content:', ADDED],
    ['Add a new test file `src/b.ts`:', ADDED],
    ['**New file:** `src/b.ts`', ADDED],
    ['`src/b.ts` (new)', ADDED],
    ['#### Create b.ts', '**File:** `src/b.ts`', ADDED],
    ['Save this as `src/b.ts`:', ADDED],
    ['Following `a.ts`, create `src/b.ts`:', ADDED],
    [fence('--- /dev/null\n+++ b/src/b.ts\n@@ -0,0 +1 @@\n+log();', 'diff')],
    [fence('src/b.ts\n<<<<<<< SEARCH\n=======\nlog();\n>>>>>>> REPLACE')],
  ];
  for (const parts of creations) {
    it(JSON.stringify(parts.join(' ')), () => assertMakes(inStep(...parts), { 'src/b.ts': 'log();\n' }));
  }

  it('never creates over other content', () => {
    const { states, result } = judge(inStep('Create `a.ts`:', ADDED), { 'a.ts': TEXT });
    assert.deepEqual([states, result], [['no-file'], { 'a.ts': TEXT }]);
  });
});

describe('code that a person must place', () => {
  const cases = [
    [ADDED],
    ['Add this near the top:', ADDED],
    ['Add this at the end of the function:', ADDED],
    ['Inside `main`, append:', ADDED],
    ['In the `retry` block, append:', ADDED],
    ['Add this after `retry`:', ADDED],
    ['Remove the retry, so that it reads:', fence('open();', 'ts')],
    ['Do not delete this line:', OLD],
    ['Remove `delay` from the call at line 2:', OLD],
    ['Change `retry` to drop its second argument:', OLD],
    ['Remove those arguments:', OLD],
    ['Remove these lines:', fence('// DELETE:\nsomethingElse(true);', 'ts')],
    ['Append:', fence('  method() {}', 'ts')],
    ['Append:', fence('public void Works() {}', 'csharp')],
    ['Add a log call after `retry(1);`:', fence('retry(1);\nlog();', 'ts')],
    ['Replace', OLD, 'with', fence('retry(3);\n// ... the rest ...', 'ts')],
    [fence('+log();', 'diff')],
  ];
  for (const parts of cases) {
    it(JSON.stringify(parts.join(' ')), () => {
      const { states, result, findings } = judge(inStep(...parts), { 'a.ts': TEXT });
      assert.deepEqual([states, result], [['manual'], { 'a.ts': TEXT }]);
      assert.ok(findings.every(({ severity }) => severity !== 'error'));
    });
  }
});

describe('new code beside another block', () => {
  for (const link of ['Replace the whole function with:', 'Required imports:', 'That is not all. Update to:']) {
    it(`is no before block for "${link}"`, () => {
      const { states } = judge(inStep('Add this to the existing calls:', OLD, link, NEW), { 'a.ts': TEXT });
      assert.deepEqual(states, ['manual', 'manual']);
    });
  }
});

describe('the explicit form', () => {
  const cases = [
    [{ 'a.ts': REPLACED }, fence('retry(1);', 'ts before path=a.ts'), 'Any words.', fence('retry(3);', 'ts after')],
    [{ 'a.ts': `${TEXT}log();\n` }, fence('log();', 'append path=./a.ts')],
    [{ 'a.ts': 'open();\nclose();\n' }, fence('retry(1);', 'ts delete path=a.ts')],
    [{ 'my notes/b.txt': 'hello\n' }, 'Edit `a.ts`:', fence('hello', 'text create path="my notes/b.txt"')],
  ];
  for (const [changed, ...parts] of cases) {
    it(JSON.stringify(parts.join(' ')), () => assertMakes(parts.join('\n\n'), changed));
  }

  it('`ignore` overrides the prose', () =>
    assert.deepEqual(judge(inStep('Append:', fence('log();', 'ts ignore')), { 'a.ts': TEXT }).states, []));
});
