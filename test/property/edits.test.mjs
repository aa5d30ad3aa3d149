import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { editsBetween } from '../../server/src/core/edits/from-diff.ts';
import { locate } from '../../server/src/core/edits/locate.ts';
import { countOf, matchesOf } from '../../server/src/core/edits/matches.ts';
import { perform } from '../../server/src/core/edits/perform.ts';
import { simulateFile } from '../../server/src/core/edits/simulate-file.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { freshIds, renderEdits } from '../../server/src/core/plan/writing.ts';
import { encode } from '../../server/src/host/encoding.ts';
import { apply } from '../../server/src/app/edit/apply.ts';
import { Project } from '../../server/src/app/project/project.ts';
import { revert } from '../../server/src/app/edit/revert.ts';
import { joined, seeded } from '../support/reliability-arbitraries.mjs';
import { judge } from '../support/reliability-memory.mjs';
import { edit, folderWith } from '../support/reliability.mjs';

describe('matching', () => {
  const text = (most) => joined([...'aaab \n('], most);

  it('agrees with trying every offset', () => {
    const property = fc.property(text(40), text(5).filter(Boolean), (haystack, before) => {
      const starts = [...haystack].map((_, at) => at).filter((at) => haystack.startsWith(before, at));
      assert.deepEqual(matchesOf(haystack, before), starts);
      assert.equal(countOf(haystack, before), starts.length);
      const cutsWord = (at) => /^\w\w$/.test(`${haystack[at - 1] ?? ''}${haystack[at] ?? ''}`);
      const places = starts.filter((at) => !cutsWord(at) && !cutsWord(at + before.length));
      const state = ['missing', 'ready'][places.length] ?? 'ambiguous';
      assert.equal(locate({ kind: 'replace', before, after: 'x' }, haystack).state, state);
    });
    fc.assert(property, seeded(3000));
  });
});

describe('applying to real files', () => {
  const FORMS = [
    ['utf8', false],
    ['utf8', true],
    ['utf16le', true],
    ['utf16be', true],
    ['latin1', false],
  ];
  // No edit touches it. A file is known to be Latin-1, or CRLF, only while some of it shows that.
  const TOP = 'déjà';
  const WORDS = ['alpha', 'bravo()', '  charlie = 3;', '\tdelta', 'écho {', 'foxtrot }', 'golf, golf', 'hotel'];
  const endings = fc.constantFrom(['\n'], ['\r\n'], ['\n', '\r\n'], ['\r\n', '\r\n', '\n']);
  const change = fc.record({
    line: fc.nat(7),
    lines: fc.integer({ min: 1, max: 3 }),
    keeps: fc.boolean(),
    adds: fc.nat(3),
  });
  const scenes = fc.record({
    form: fc.constantFrom(...FORMS),
    endings,
    ended: fc.boolean(),
    changes: fc.array(change, { minLength: 1, maxLength: 3 }),
  });

  const ADDED_THEN_REMOVED = {
    form: FORMS[0],
    endings: ['\n'],
    ended: false,
    changes: [
      { line: 4, lines: 1, keeps: true, adds: 1 },
      { line: 4, lines: 3, keeps: true, adds: 0 },
    ],
  };

  /** Each edit quotes lines of the text that the earlier ones leave, so edits may build on each other. */
  function stage({ form: [encoding, bom], endings, ended, changes }) {
    const lines = [...WORDS];
    let plan = '';
    changes.forEach(({ line, lines: count, keeps, adds }, number) => {
      const at = line % lines.length;
      const before = lines.slice(at, at + Math.min(count, lines.length - 1));
      const after = [
        ...(keeps ? before.slice(0, 1) : []),
        ...Array.from({ length: adds }, (_, n) => `${'xyz'[number].repeat(4)}${'uvw'[n].repeat(9)};`),
      ];
      if (before.join() === after.join()) return;
      plan += edit('a.txt', before.join('\n'), after.join('\n'));
      lines.splice(at, before.length, ...after);
    });
    fc.pre(plan !== '');
    const raw = WORDS.map(
      (word, at) => word + (ended || at < WORDS.length - 1 ? endings[at % endings.length] : ''),
    ).join('');
    const original = encode({ raw: TOP + endings[0] + raw, encoding, bom });
    const root = folderWith({ 'a.txt': original, 'plan.md': plan });
    const ref = { project: new Project(root, { warn: assert.fail }), path: 'plan.md' };
    return {
      ref,
      original,
      expected: [TOP, ...lines].join('\n') + (ended ? '\n' : ''),
      bytes: () => readFileSync(path.join(root, 'a.txt')),
    };
  }

  it('gives the planned text, and applying twice equals applying once', () => {
    const property = fc.asyncProperty(scenes, async (scene) => {
      const { ref, expected, bytes } = stage(scene);
      await apply(ref, {});
      const once = bytes();
      assert.equal(ref.project.disk.read('a.txt').text, expected);
      assert.deepEqual((await apply(ref, {})).ids, []);
      assert.deepEqual(bytes(), once);
    });
    return fc.assert(property, seeded(120));
  });

  it('finds nothing to revert in an untouched file', () => {
    const property = fc.asyncProperty(scenes, async (scene) => {
      assert.deepEqual((await revert(stage(scene).ref, [])).ids, []);
    });
    return fc.assert(property, { ...seeded(120), examples: [[ADDED_THEN_REMOVED]] });
  });

  it('is undone by reverting, to the byte', () => {
    const property = fc.asyncProperty(scenes, async (scene) => {
      const { ref, original, bytes } = stage(scene);
      await apply(ref, {});
      await revert(ref, []);
      assert.equal(bytes().toString('latin1'), original.toString('latin1'));
    });
    return fc.assert(property, { ...seeded(120), examples: [[ADDED_THEN_REMOVED]] });
  });
});

describe('edits that build on each other', () => {
  const choice = fc.record({
    kind: fc.constantFrom('replace', 'replace', 'replace', 'before', 'after', 'append'),
    line: fc.nat(),
    fates: fc.array(fc.record({ stays: fc.boolean(), gainsLine: fc.boolean() }), { minLength: 1, maxLength: 3 }),
  });

  function changeOf({ kind, line, fates }, lines, newLine) {
    const quoted = lines.slice(line % lines.length).slice(0, fates.length);
    if (kind === 'append') return { kind, before: '', after: newLine() };
    if (kind !== 'replace') return { kind: 'insert', side: kind, before: quoted[0], after: newLine() };
    const after = quoted
      .flatMap((one, at) => [fates[at].stays ? one : [], fates[at].gainsLine ? newLine() : []])
      .flat();
    return { kind, before: quoted.join('\n'), after: after.join('\n') };
  }

  it('are all pending in an untouched file', () => {
    const property = fc.property(fc.array(choice, { minLength: 2, maxLength: 4 }), (choices) => {
      const letters = [...'abcdefghijklmnopqrstuvwxyz'];
      const newLine = () => letters.shift().repeat(6);
      const file = { kind: 'text', text: `${Array.from({ length: 5 }, newLine).join('\n')}\n` };
      let planned = file;
      const operations = choices.flatMap((one) => {
        fc.pre(planned.text !== '');
        const change = changeOf(one, planned.text.trimEnd().split('\n'), newLine);
        if (change.before === change.after) return [];
        planned = perform(change, planned).content;
        return { change };
      });
      const { outcomes, result } = simulateFile({ start: file, disk: file }, operations);
      for (const { state } of outcomes) assert.match(state, /^(?:ready|waiting)$/);
      assert.equal(result.text, planned.text);
    });
    fc.assert(property, seeded(2000));
  });
});

describe('edits made from a diff', () => {
  const line = fc.constantFrom(
    'a',
    'b',
    'a b',
    'call();',
    'call(1);',
    '}',
    '  }',
    '',
    '\tx ',
    '```',
    '````js',
    '// ...',
    '- [ ] x',
    '<<<<<<< SEARCH',
    'é😀',
  );
  const lines = fc.array(line, { maxLength: 12 });
  const hunks = fc.array(fc.tuple(fc.nat(12), fc.nat(2), fc.array(line, { maxLength: 3 })), { maxLength: 3 });
  const file = fc.tuple(fc.option(lines, { nil: undefined }), hunks).map(([old, changes]) => {
    const next = changes.reduce((text, [at, removed, added]) => text.toSpliced(at, removed, ...added), old ?? []);
    return [old, next].map((text) => text?.map((one) => `${one}\n`).join(''));
  });
  const trees = fc.dictionary(fc.constantFrom('a.ts', 'src/a.ts', 'docs/a b.md', 'Makefile', 'x.sh', 'x.diff'), file, {
    noNullPrototype: true,
  });

  it('apply back to exactly that change, once written as a plan and read again', () => {
    let [offered, declined] = [0, 0];
    const property = fc.property(trees, (tree) => {
      const nextId = freshIds(parsePlan(''));
      const [files, expected, sections] = [{}, {}, []];
      for (const [name, [old, next]] of Object.entries(tree)) {
        const changes = editsBetween(old, next);
        if (old !== undefined) files[name] = expected[name] = old;
        if (!changes) declined++;
        if (!changes?.length) continue;
        offered++;
        expected[name] = next;
        sections.push(renderEdits(name, changes, nextId));
      }
      assert.deepEqual(judge(sections.join('\n'), files).result, expected);
    });
    fc.assert(property, seeded(400));
    assert.ok(declined < offered / 10, `${declined} changes were declined, against ${offered} offered`);
  });
});
