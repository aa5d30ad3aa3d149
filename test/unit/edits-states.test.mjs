import assert from 'node:assert/strict';
import { locate } from '../../server/src/core/edits/locate.ts';
import { countOf, matchesOf } from '../../server/src/core/edits/matches.ts';
import { judge } from '../support/reliability-memory.mjs';
import { edit, fence } from '../support/reliability.mjs';

const stateOf = (before, after, text, options) => judge(replace(before, after), { 'a.ts': text }, options).states[0];
const was = (text) => ({ appliedTo: { 'a.ts': text } });
const committed = (...texts) => ({ committed: texts.map((text) => ({ 'a.ts': text })) });
/** An edit whose words do not call its before block a line. */
const replace = (before, after) => `In \`a.ts\`, replace\n\n${fence(before)}\nwith\n\n${fence(after)}\n`;
const resultOf = (plan, text) => judge(plan, { 'a.ts': text }).result['a.ts'];
const messages = ({ findings }) => findings.map(({ message }) => message);
const deletion = (lines) => `In \`a.ts\`, delete the lines\n\n${fence(lines)}`;

describe('the state of an edit', () => {
  const cases = [
    ['ready', 'the before block occurs once', 'retry()', 'retry(3)', 'a\nretry()\n'],
    ['ready', 'it is part of a line', 'retry()', 'retry(3)', 'await retry();\n'],
    ['ready', 'a before match lies outside the after match', 'a()', 'b()', 'a()\nb()\n'],
    ['ready', 'the after block is part of the before block', 'a()\nb()', 'a()', 'a()\nb()\n'],
    ['ready', 'a record has outlived the change', 'a()', 'b()', 'a()\n', was('a()\n')],
    ['ready', 'it stands in a script that has no spaces', '世界', '朋友', '你好世界再见\n'],
    ['ready', 'its other match is inside a dotted name', 'rate = 1', 'rate = 2', 'tax.rate = 1\nrate = 1\n'],
    ['ready', 'one line is quoted without its indentation', 'go()', 'stop()', 'if a:\n  go()\n'],
    [
      'ready',
      'its new line stands elsewhere, as it always did',
      'a()',
      'a()\nb()',
      'b()\nc()\na()\n',
      committed('b()\nc()\na()\n'),
    ],
    ['ready', 'its new line starts a longer one', 'use a;', 'use a;\nuse b;', 'use a;\nuse b::c;\n'],
    ['applied', 'the after block stands with its context', 'top()\nfirst(x)', 'top()\nother = 3', 'top()\nother = 3\n'],
    ['applied', 'it stands there formatted', 'a();', "a();\nb('x', 1)", 'a();\nb(\n  "x",\n  1,\n);\n'],
    [
      'applied',
      'history shows the one become the other',
      'first(x)',
      'b()',
      'top\nb()\n',
      committed('top\nfirst(x)\n'),
    ],
    [
      'applied',
      'its neighbours changed in a later commit',
      'first(x)',
      'b()',
      'up\nb()\ndown\n',
      committed('top\nb()\nend\n', 'top\nfirst(x)\nend\n'),
    ],
    [
      'applied',
      'history shows it made and then moved',
      'a()',
      'a()\nb()',
      'a()\nc()\nb()\n',
      committed('a()\nb()\n', 'a()\n'),
    ],
    ['missing', 'the after block merely stands somewhere', 'first(x)', 'other = 3', 'other = 3\n'],
    [
      'missing',
      'the after block came into another function',
      'go(1)\n}',
      'go(2)\n}',
      'f {\nrun()\n}\ng {\ngo(2)\n}\n',
      committed('f {\ngo(1)\n}\n'),
    ],
    ['missing', 'its only match ends inside a fraction', 'limit = 1', 'limit = 2', 'limit = 1.5\n'],
    ['missing', 'its only match starts inside a hyphenated name', 'width: 0', 'width: 1', 'min-width: 0\n'],
    [
      'missing',
      'new lines would lack the indentation of the one that it quotes',
      'go()',
      'go()\nlog()',
      'if a:\n  go()\n',
    ],
    ['applied', 'the after block contains the before block', 'a()', 'a()\nb()', 'a()\nb()\n'],
    [
      'applied',
      'the after block repeats, and there is a record',
      'first(x)',
      'b()',
      'b()\nb()\n',
      was('first(x)\nb()\n'),
    ],
    ['missing', 'the after block repeats, and there is no record', 'first(x)', 'b()', 'b()\nb()\n'],
    ['missing', 'the before block has drifted beside an after match', 'load(a, b, c)', 'x()', 'load(a, b, d)\nx()\n'],
    ['missing', 'neither block occurs', 'a()', 'b()', 'c()\n'],
    ['missing', 'its only match starts inside a word', 'try()', 'go()', 'retry()\n'],
    ['missing', 'its only match ends inside a number', 'limit = 1', 'max = 2', 'limit = 10\n'],
    ['missing', 'its only match ends before an accent', 'cafe', 'bar', 'cafe\u0301\n'],
    ['missing', 'its only match starts after a letter outside the basic plane', 'x + 1', 'y', '𝑎x + 1\n'],
    ['missing', 'it matches but for indentation', 'a {\n  b\n}', 'c', 'a {\n    b\n}\n'],
    ['ambiguous', 'it occurs twice', 'a()', 'b()', 'a()\na()\n'],
    ['ambiguous', 'its matches overlap', '}\n}', '}', '}\n}\n}\n'],
  ];
  for (const [state, when, ...given] of cases)
    it(`is ${state} when ${when}`, () => assert.equal(stateOf(...given), state));

  it('matches no part of a line where the plan says "lines", and still counts the plain text', () => {
    const judged = (text) => judge(edit('a.ts', 'on = true', 'on = false'), { 'a.ts': text });
    assert.match(messages(judged('// on = true\n'))[0], /at line 1, is only part of a line/);
    const [{ state, occurrences }] = judged('// on = true\n  on = true\n').edits;
    assert.deepEqual([state, occurrences], ['ready', 2]);
  });

  describe('with a record', () => {
    const START = 'import a\n\nstart()\nend()\n';
    const adds = replace('start()', "start()\ncharge('card', 10)");
    const changes = replace('start()', 'begin(timeout, 30)');
    const cases = [
      ['applied', 'formatted', adds, 'import a\n\nstart();\ncharge(\n  "card",\n  10,\n);\nend();\n'],
      ['applied', 'moved', adds, "import a\n\nstart()\nend()\ncharge('card', 10)\n"],
      ['applied', 'built on', adds, "import a\n\nstart()\nawait charge('card', 10, tip)\nend()\n"],
      ['applied', 'changed again', changes, 'import a\n\nbegin(timeout, 45)\nend()\n'],
      ['missing', 'rewritten', adds, "import a\n\nstart()\ncharge('bank', 20)\nend()\n"],
      ['missing', 'reset, and its before block has drifted', changes, 'import a\n\nstart(1)\nend()\n'],
      ['ready', 'reset', adds, START],
      ['ready', 'reset, and another line was added in its place', adds, 'import a\n\nstart()\nlog()\nend()\n'],
      ['ready', 'reset, and its name is used elsewhere', adds, `${START}export { charge }\n`],
    ];
    for (const [state, how, plan, text] of cases)
      it(`is ${state} once it was ${how}`, () =>
        assert.deepEqual(judge(plan, { 'a.ts': text }, was(START)).states, [state]));
  });

  it('is waiting, and names its cause, when an earlier edit brings its before block', () => {
    const judged = judge(edit('a.ts', 'a()', 'b()', 'E1') + edit('a.ts', 'b()', 'c()', 'E2'), { 'a.ts': 'a()\n' });
    assert.deepEqual(judged.states, ['ready', 'waiting']);
    assert.deepEqual(messages(judged), ['E2 waits for E1.']);
    assert.equal(judged.result['a.ts'], 'c()\n');
  });

  it('is waiting when a copy brings its file', () => {
    const plan = `- [ ] Run \`cp given/b.ts src/a.ts\`.\n\n- [ ] Edit it.\n\n${edit('src/a.ts', 'a()', 'b()')}`;
    assert.deepEqual(judge(plan, { 'given/b.ts': 'a()\n' }).states, ['waiting']);
  });

  it('is ambiguous when an earlier edit repeats its before block', () => {
    const plan = replace('first()', 'b(); c()') + replace('b()', 'd()');
    assert.deepEqual(judge(plan, { 'a.ts': 'first()\nb()\n' }).states, ['ready', 'ambiguous']);
  });

  it('is applied when a later edit has built on it', () => {
    const plan = edit('a.ts', 'one()', 'two()\nthree()') + edit('a.ts', 'three()', 'four(4)');
    assert.deepEqual(judge(plan, { 'a.ts': 'two()\nfour(4)\n' }, committed('one()\n')).states, ['applied', 'applied']);
  });

  it('is applied, by the record, when a later deletion took its new line and more', () => {
    const plan = edit('a.ts', 'one', 'one\nadded()') + edit('a.ts', 'added()\ntwo = 2', '');
    const RECORDED = was('one\ntwo = 2\n');
    assert.deepEqual(judge(plan, { 'a.ts': 'one\n' }, RECORDED).states, ['applied', 'applied']);
    assert.deepEqual(judge(plan, { 'a.ts': 'one\ntwo = 2\n' }, RECORDED).states, ['ready', 'waiting']);
  });

  it('is applied, by the record, when a later edit took its new line and kept a neighbour', () => {
    const plan = fence('added()', 'ts append path=a.ts') + edit('a.ts', 'last\nadded()', 'last') + deletion('last');
    assert.deepEqual(judge(plan, { 'a.ts': 'one\n' }, was('one\nlast\n')).states, ['applied', 'applied', 'applied']);
  });

  it('is applied, with no record, beside an applied edit whose before block is much like its own', () => {
    const plan = edit('a.ts', 'connect(host, 1)', 'a = 1') + edit('a.ts', 'connect(host, 2)', 'b = 2');
    assert.deepEqual(
      judge(plan, { 'a.ts': 'a = 1;\nother\nb = 2;\n' }, committed('connect(host, 1)\nother\nconnect(host, 2)\n'))
        .states,
      ['applied', 'applied'],
    );
  });

  it('is missing when its before block has drifted, however many like it later edits have replaced', () => {
    const others = [2, 3, 4].map((n) => edit('a.ts', `connect(host, ${n})`, `b = ${n}`));
    const plan = edit('a.ts', 'connect(host, 1)', 'a = 1') + others.join('');
    const text = 'a = 1\nb = 2\nb = 3\nb = 4\nconnect(hosts, 10)\n';
    assert.equal(judge(plan, { 'a.ts': text }).states[0], 'missing');
  });

  it('is not applied just because two edits cancel out', () => {
    const plan = edit('a.ts', 'on()', 'sleep(9)') + edit('a.ts', 'sleep(9)', 'on()');
    assert.deepEqual(judge(plan, { 'a.ts': 'on()\n' }).states, ['ready', 'waiting']);
  });

  describe('when later edits take back what it adds', () => {
    const adds = edit('a.ts', 'open()', 'open()\nadded = 1');
    const takes = edit('a.ts', 'open()\nadded = 1\nwait(9)', 'open()');
    const inserts = `In \`a.ts\`, after the line \`open()\`, insert:\n\n${fence('added = 1')}\n`;
    const statesOf = (plan, text, options) => judge(plan, { 'a.ts': text }, options).states;
    const runs = {
      'with its neighbour': adds + takes,
      'with a neighbour further off': adds + edit('a.ts', 'added = 1\nwait(9)\nend', 'wait(9)'),
      'by a deletion': adds + deletion('added = 1'),
      'after an insertion': inserts + takes,
    };
    for (const [how, plan] of Object.entries(runs))
      it(`is ready in an untouched file, ${how}`, () =>
        assert.deepEqual(statesOf(plan, 'open()\nwait(9)\nend\n'), ['ready', 'waiting']));

    it('is ready in an untouched file, though a blank line stands where it inserts', () =>
      assert.deepEqual(statesOf(inserts + deletion('added = 1'), 'open()\n\nend\n'), ['ready', 'waiting']));

    it('is ready in an untouched file, when they take its anchor too', () => {
      const plan = inserts + edit('a.ts', 'top\nopen()\nadded = 1', 'top');
      assert.deepEqual(statesOf(plan, 'top\nopen()\nend\n'), ['ready', 'waiting']);
    });

    it('is ready, though another edit has yet to bring the neighbour', () => {
      const plan = adds + edit('a.ts', 'pause', 'wait(9)') + takes;
      assert.deepEqual(statesOf(plan, 'open()\npause\n'), ['ready', 'ready', 'waiting']);
    });

    it('is ready beside an edit that is applied', () => {
      const plan = edit('a.ts', 'top', 'top\nmore') + adds + takes;
      assert.deepEqual(statesOf(plan, 'top\nmore\nopen()\nwait(9)\n'), ['applied', 'ready', 'waiting']);
    });

    it('is applied by history or the record, until the file is back as it was', () => {
      const start = 'open()\nwait(9)\nend\n';
      for (const known of [committed(start), was(start)]) {
        assert.deepEqual(statesOf(adds + takes, 'open()\nend\n', known), ['applied', 'applied']);
        assert.deepEqual(statesOf(adds + takes, start, known), ['ready', 'waiting']);
      }
    });

    it('is applied when they leave new text in its place', () => {
      const plan = adds + edit('a.ts', 'added = 1', 'final(2)');
      assert.deepEqual(statesOf(plan, 'open()\nfinal(2)\n'), ['applied', 'applied']);
    });

    it('does not make them look applied by being stale', () => {
      const stale = edit('a.ts', 'gone\nopen()', 'gone\nopen()\nadded = 1');
      assert.deepEqual(statesOf(stale + takes, 'open()\nwait(9)\n'), ['missing', 'missing']);
    });
  });

  it('is not applied when an earlier edit has yet to remove the text that it adds', () => {
    const plan = edit('a.ts', 'wait(9)\nend', 'end') + edit('a.ts', 'open()', 'open()\nwait(9)');
    assert.deepEqual(judge(plan, { 'a.ts': 'open()\nwait(9)\nend\n' }).states, ['ready', 'ready']);
  });

  it('stays applied when an earlier edit has yet to remove the same text elsewhere', () => {
    const inserts = `In \`a.ts\`, after the line \`open()\`, insert:\n\n${fence('wait(9)')}`;
    const plan = edit('a.ts', 'top\nwait(9)', 'first = 1') + inserts;
    assert.deepEqual(judge(plan, { 'a.ts': 'top\nwait(9)\nopen()\nwait(9)\n' }).states, ['ready', 'applied']);
  });

  it('is waiting when it only removes what a copy has yet to bring', () => {
    const plan = `- [ ] Run \`cp given/b.ts src/a.ts\`.\n\n- [ ] Edit it.\n\n${edit('src/a.ts', 'a()\nlong = 1', 'a()')}`;
    assert.deepEqual(judge(plan, { 'given/b.ts': 'a()\nlong = 1\n', 'src/a.ts': 'old\na()\n' }).states, ['waiting']);
  });

  it('is no-file for an absent target, and for a bare name that fits two files', () => {
    assert.match(messages(judge(edit('src/a.ts', 'a', 'b'), {}))[0], /src\/a\.ts does not exist/);
    const judged = judge(edit('a.ts', 'a', 'b'), { 'x/a.ts': 'a\n', 'y/a.ts': 'c\n' });
    assert.deepEqual(judged.states, ['no-file']);
    assert.match(messages(judged)[0], /fits several files \(x\/a\.ts and y\/a\.ts\)/);
  });

  it('finds a bare name that fits one file', () => {
    assert.equal(judge(edit('a.ts', 'a', 'b'), { 'x/a.ts': 'a\n', 'x/data.ts': 'a\n' }).edits[0].path, 'x/a.ts');
  });

  it('is no-target, and never made, when the plan names no file', () => {
    const { states, result } = judge(`${fence('a()', 'ts before')}\n${fence('b()', 'ts after')}`, { 'a.ts': 'a()\n' });
    assert.deepEqual([states, result], [['no-target'], { 'a.ts': 'a()\n' }]);
  });

  it('links every match of an ambiguous before block', () => {
    const [{ related }] = judge(edit('a.ts', 'a()', 'b()'), { 'a.ts': 'a()\nx\na()\na()\n' }).findings;
    assert.deepEqual(
      related.map(({ line }) => line),
      [1, 3, 4],
    );
  });

  it('counts overlapping matches of a block that repeats itself', () => {
    assert.deepEqual(matchesOf('aabaabaabaaabaa', 'aabaa'), [0, 3, 6, 10]);
    assert.equal(countOf('a'.repeat(1e6), 'a'.repeat(5e5)), 5e5 + 1);
  });
});

describe('a deletion', () => {
  it('takes whole lines with their line end', () => assert.equal(resultOf(deletion('b()'), 'a\n  b()\nc\n'), 'a\nc\n'));
  it('leaves the rest of a line', () =>
    assert.equal(resultOf(fence('b();', 'ts delete path=a.ts'), 'a(); b();\n'), 'a(); \n'));
  it('adds no final line end', () => assert.equal(resultOf(deletion('b()'), 'a\nb()'), 'a'));

  it('is applied only where history shows the lines go', () => {
    const stateIn = (text, known) => judge(deletion('log(value, 1)'), { 'a.ts': text }, known).states[0];
    const had = committed('top\nlog(value, 1)\nend\n');
    assert.equal(stateIn('top\nend\n', had), 'applied');
    assert.equal(stateIn('top\nend\n', committed('top\nend\n')), 'missing');
    assert.equal(stateIn('top\nlog(value, 2)\nend\n', had), 'missing');
  });
});

describe('an edit with one text', () => {
  const append = fence('c()', 'ts append path=a.ts');
  const create = fence('c()', 'ts create path=a.ts');
  const insert = (side) => `In \`a.ts\`, ${side} the line \`b()\`, insert:\n\n${fence('new()')}`;
  const cases = [
    ['appends', append, 'a\n', 'a\nc()\n'],
    ['appends to a file with no final line end', append, 'a', 'a\nc()'],
    ['appends a line that also stands in the middle', append, 'c()\na\n', 'c()\na\nc()\n'],
    ['inserts after a line', insert('after'), 'a\nb()\nc\n', 'a\nb()\nnew()\nc\n'],
    ['inserts at the indentation of its place', insert('after'), 'f {\n  b()\n}\n', 'f {\n  b()\n  new()\n}\n'],
    ['inserts before a line', insert('before'), 'b()\nc\n', 'new()\nb()\nc\n'],
  ];
  for (const [does, plan, text, result] of cases) {
    it(`${does}, once`, () => {
      assert.equal(resultOf(plan, text), result);
      assert.deepEqual(judge(plan, { 'a.ts': result }).states, ['applied']);
    });
  }

  it('creates a file, and never overwrites one', () => {
    assert.deepEqual(judge(create, {}).result, { 'a.ts': 'c()\n' });
    assert.deepEqual(judge(create, { 'a.ts': 'c()\n' }).states, ['applied']);
    assert.deepEqual(judge(create, { 'a.ts': 'mine\n' }).states, ['no-file']);
  });

  it('leaves it to a person when the anchor opens a construct', () => {
    const change = { kind: 'insert', side: 'after', inlineAnchor: 'bare', before: 'fn main() {', after: 'x' };
    assert.equal(locate(change, 'fn main() {\n}\n').state, 'manual');
  });
});
