import assert from 'node:assert/strict';
import { logRow, openColumns } from '../../server/src/core/log-row.ts';
import { splice } from '../../server/src/core/text/span.ts';

const FACTS = { cells: {}, task: 'M1/02', date: '2026-03-04', tests: 7, subject: 'Retry', branch: 'm1' };
const HEAD = '| Task | Date | Tests | Notes |\n|---|---|--:|---|\n';
const logged = (text, facts = {}, replaceOwn = false) => splice(text, logRow(text, { ...FACTS, ...facts }, replaceOwn));

describe('the log row', () => {
  it('goes at the end of the last table, before what follows it', () => {
    const before = `| Key |\n|---|\n| x |\n\n${HEAD}| M1/01 | 2026-01-01 | 4 | none |\n`;
    assert.equal(logged(`${before}\nThe end.\n`), `${before}| M1/02 | 2026-03-04 | 7 | none |\n\nThe end.\n`);
  });

  it('fills the columns that it knows in any order, and asks for the rest', () => {
    const text = '| **Branch** | Model | Subject | Task | Surprises |\n|-|-|-|-|-|\n';
    assert.deepEqual(openColumns(text, FACTS), ['Model', 'Surprises']);
    assert.equal(logged(text, { cells: { task: 'T2' }, note: 'few' }), `${text}| m1 | - | Retry | T2 | few |\n`);
  });

  it('keeps a note inside its cell', () => {
    const row = logged(HEAD, { note: 'a | b\n[c](d) <e> \\' }).slice(HEAD.length);
    assert.equal(row, '| M1/02 | 2026-03-04 | 7 | a \\| b \\[c](d) \\<e> \\\\ |\n');
  });

  it('brings a row that a person wrote up to date, and keeps their words', () => {
    const own = `${HEAD}| M1/02 | ? | ? | slow \\| flaky |\n`;
    assert.equal(logged(own, {}, true), `${HEAD}| M1/02 | 2026-03-04 | 7 | slow \\| flaky |\n`);
  });

  it('has no place in a file without a table', () => {
    assert.equal(logRow('# Log\n\n- one\n', FACTS, false), undefined);
  });
});
