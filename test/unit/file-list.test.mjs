import assert from 'node:assert/strict';
import { judge } from '../support/reliability-memory.mjs';

const GIVEN = 'files/tests/test_gap.c';
const judged = (item, files = {}) => judge(`# Task\n\n## Files\n\n- ${item}\n`, files);

describe('a copy in a Files list', () => {
  const cases = [
    [`Copy: \`${GIVEN}\`, into \`tests/\`.`, 'tests/test_gap.c'],
    [`Copy: \`${GIVEN}\` (given) into \`tests\`.`, 'tests/test_gap.c'],
    [`Copy: \`${GIVEN}\` to \`tests/gap.c\`.`, 'tests/gap.c'],
    [`Copy into \`tests/\`: \`${GIVEN}\`.`, 'tests/test_gap.c'],
    [`Copy into \`tests/\`:\n  - \`${GIVEN}\``, 'tests/test_gap.c'],
    ['Copy, from `files/tests/`: `test_gap.c`, to `tests/`.', 'tests/test_gap.c'],
    ['Copy, from `files/`: `tests/test_gap.c`.', 'tests/test_gap.c'],
  ];
  for (const [item, path] of cases) {
    it(`lists ${path} for: ${item.replace('\n', '')}`, () => {
      const { plan, findings } = judged(item, { [GIVEN]: '' });
      assert.deepEqual([plan.files.map((entry) => entry.path), findings], [[path], []]);
      assert.deepEqual(
        judged(item).findings.map(({ message }) => message),
        [`The given file ${GIVEN} does not exist.`],
      );
    });
  }

  const pathsOf = (item) => judged(item).plan.files.map(({ path }) => path);

  it('gives each name its own destination', () =>
    assert.deepEqual(pathsOf('Copy: `g/a.c` and `g/b.c` into `x/`, and `g/c.c` to `y/d.c`.'), [
      'x/a.c',
      'x/b.c',
      'y/d.c',
    ]));

  it('takes no destination from a remark', () =>
    assert.deepEqual(pathsOf('Copy, from `g/`: `t/a.c`, which adds a test to `x/`.'), ['t/a.c']));
});
