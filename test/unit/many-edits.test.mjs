import assert from 'node:assert/strict';
import fc from 'fast-check';
import { judgeFile } from '../../server/src/core/edits/judge-file.ts';
import { IndexedText } from '../../server/src/core/text/indexed-text.ts';
import { RawText } from '../../server/src/core/text/raw-text.ts';
import { splice } from '../../server/src/core/text/span.ts';
import { apply } from '../../server/src/app/edit/apply.ts';
import { Project } from '../../server/src/app/project/project.ts';
import { revert } from '../../server/src/app/edit/revert.ts';
import { joined, seeded } from '../support/reliability-arbitraries.mjs';
import { edit, folderWith, read } from '../support/reliability.mjs';

describe('an indexed text', () => {
  const text = (most) => joined(['a', 'b', 'abab', 'word', ' ', '\n', '\n'], most);
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(12), text(4)), { maxLength: 6 });

  function assertAlike(indexed, plain, part, at) {
    const answers = (one) => [
      one.length,
      one.slice(),
      one.slice(at, at + 9),
      one.charCodeAt(at),
      one.lastIndexOf('\n', at),
      ...[part, plain.slice(at, at + 9)].flatMap((sought) => [one.indexOf(sought), one.indexOf(sought, at)]),
    ];
    assert.deepEqual(answers(indexed), answers(plain));
  }

  it('answers as a string does, in every version', () => {
    const property = fc.property(text(40), changes, text(4), fc.nat(), (first, edits, part, at) => {
      const versions = [[IndexedText.of(first), first]];
      for (const [place, removed, added] of edits) {
        const [indexed, plain] = versions.at(-1);
        const start = place % (plain.length + 1);
        const change = { start, end: Math.min(start + removed, plain.length), text: added };
        versions.push([indexed.spliced(change), splice(plain, change)]);
      }
      for (const [indexed, plain] of versions) assertAlike(indexed, plain, part, at % (plain.length + 2));
    });
    fc.assert(property, seeded(1000));
  });
});

describe('a text with its own line ends', () => {
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(30), joined(['b', '\n'], 6)), { maxLength: 8 });

  it('changes as a list of its characters and line ends does', () => {
    const property = fc.property(joined(['a', 'a', '\n', '\r\n'], 80), changes, (raw, edits) => {
      const text = new RawText(raw);
      const units = raw.match(/\r\n|[^]/g) ?? [];
      const isLineEnd = (unit) => unit.endsWith('\n');
      for (const [place, removed, added] of edits) {
        const start = place % (units.length + 1);
        const change = { start, end: Math.min(start + removed, units.length), text: added };
        const ends = units.slice(start, change.end).filter(isLineEnd);
        assert.deepEqual(text.lineEndsIn(change), ends);
        const usual = ends.at(-1) ?? units.slice(start).find(isLineEnd) ?? units.findLast(isLineEnd) ?? '\n';
        units.splice(start, removed, ...[...added].map((unit) => (unit === '\n' ? (ends.shift() ?? usual) : unit)));
        text.splice(change);
      }
      assert.equal(text.toString(), units.join(''));
    });
    fc.assert(property, seeded(1000));
  });
});

// With a search and a copy of the whole file for each edit, this takes minutes.
describe('many edits in one file', () => {
  it('are each judged by the lines around them', () => {
    const [before, after] = [(n) => `call(${n}, 'with an argument');`, (n) => `next(${n});`];
    const numbers = [...Array(30_000).keys()];
    const stateOf = (n) => (n % 100 === 0 ? 'applied' : n % 100 === 1 ? 'missing' : 'ready');
    const fileWith = (ready) =>
      numbers.map((n) => ({ ready: ready(n), applied: after(n), missing: 'gone' })[stateOf(n)]).join('\n');
    const file = { kind: 'text', text: fileWith(before) };
    const operations = numbers.map((n) => ({
      change: { kind: 'replace', before: before(n), after: after(n) },
      recorded: stateOf(n) === 'applied',
    }));
    const { verdicts, result } = judgeFile(file, file, operations);
    assert.deepEqual(
      verdicts.map(({ state }) => state),
      numbers.map(stateOf),
    );
    assert.equal(result.text, fileWith(after));
  });

  it('are written and reverted to the byte', async () => {
    const numbers = [...Array(3000).keys()];
    const [before, after] = [(n) => `call(${n}, 'with an argument');`, (n) => (n % 7 === 3 ? '' : `next(${n});`)];
    const fileWith = (line) => numbers.map((n) => line(n) && line(n) + (n % 3 ? '\r\n' : '\n')).join('');
    const plan = numbers.map((n) => edit('a.js', before(n), after(n))).join('');
    const root = folderWith({ 'a.js': fileWith(before), 'plan.md': plan, '.git/HEAD': '' });
    const ref = { project: new Project(root, { warn: assert.fail }), path: 'plan.md' };
    await apply(ref, {});
    assert.equal(read(root, 'a.js'), fileWith(after));
    await revert(ref, []);
    assert.equal(read(root, 'a.js'), fileWith(before));
  });
});
