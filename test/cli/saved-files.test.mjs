import assert from 'node:assert/strict';
import { edit, onlyFiles, subject, task } from '../support/plans.mjs';
import { folder } from '../support/repo.mjs';

const PLAN = task({
  head: [subject('Try harder'), onlyFiles('src/a.ts')],
  edits: [edit('E1', 'src/a.ts', 'open("é");\nretry(1);', 'open("é");\nretry(3);')],
  steps: ['Make E1.', '`node --version` prints `v`.'],
});
const [BEFORE, AFTER] = [1, 3].map((tries) => `open("é");\nretry(${tries});\nclose();\n`);

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const ENCODINGS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a BOM': (text) => `\ufeff${text}`,
  'UTF-16': utf16,
  'big-endian UTF-16 with CRLF': (text) => utf16(text.replaceAll('\n', '\r\n')).swap16(),
  'no final newline': (text) => text.trimEnd(),
};
const SPELLINGS = {
  'front matter': (text) => `---\ntitle: A task\ntags:\n  - [ ] draft\n---\n${text}`,
  'non-breaking spaces': (text) => text.replace(/(?<=The|Make|Commit|Modify:|prints|\]|##) /g, '\u00a0'),
  'capital headings': (text) => text.replace(/^## .*/gm, (heading) => heading.toUpperCase()),
  backslashes: (text) => text.replaceAll('src/', 'src\\'),
  './ in paths': (text) => text.replaceAll('src/', './src/'),
};

function reading(plan) {
  const [{ edits, steps }] = folder({ 'plan.md': plan, 'src/a.ts': BEFORE }).json('check', 'plan.md').plans;
  const withoutLines = (key, value) => (key.endsWith('line') || key === 'groups' ? undefined : value);
  return JSON.parse(JSON.stringify({ edits, steps }, withoutLines));
}

describe('files as users save them', () => {
  let clean;
  before(() => {
    clean = reading(PLAN);
    assert.deepEqual([clean.edits.map(({ state }) => state), clean.steps.length], [['ready'], 2]);
  });

  for (const [name, save] of Object.entries({ ...ENCODINGS, ...SPELLINGS })) {
    it(`reads a plan with ${name}`, () => assert.deepEqual(reading(save(PLAN)), clean));
  }

  for (const [name, save] of Object.entries(ENCODINGS)) {
    it(`changes only the match in a target with ${name}`, () => {
      const tree = folder({ 'plan.md': PLAN, 'src/a.ts': save(BEFORE) });
      assert.equal(tree.json('apply', 'plan.md').exit, 0);
      assert.equal(tree.read('src/a.ts', 'hex'), Buffer.from(save(AFTER)).toString('hex'));
    });
  }
});
