import assert from 'node:assert/strict';
import { explainMiss as explain } from '../../server/src/core/edits/explain-miss.ts';
import { editsBetween } from '../../server/src/core/edits/from-diff.ts';
import { declarationReader } from '../../server/src/core/edits/mend/declarations.ts';
import { refresh as refreshWith } from '../../server/src/core/edits/mend/refresh.ts';
import { reindented } from '../../server/src/core/edits/reindent.ts';
import { uniquePair } from '../../server/src/core/edits/widen.ts';
import { syntax } from '../../server/src/host/grammars.ts';

/** `earlierTexts` are the file's commits, newest first. */
const refresh = (change, text, earlierTexts = [], path = 'a.js', mentioned = []) =>
  refreshWith(change, text, { earlierTexts, declarationsIn: declarationReader(syntax, path), mentioned });
const replace = (before, after) => ({ kind: 'replace', before, after });
const explainMiss = (block, text) => explain(replace(block, ''), text, (at) => text.slice(0, at).split('\n').length);

describe('the explanation of a miss', () => {
  const cases = [
    ['indentation', 'if (a) {\n  run();', 'if (a) {\n    run();'],
    ['indentation (tabs against spaces)', 'if (a) {\n  run();', 'if (a) {\n\trun();'],
    ['trailing space', 'first();\nsecond();', 'first(); \nsecond();'],
    ['the style of quotes', 'say("hello")', 'say(“hello”)'],
    ['Unicode form or invisible characters', 'order("caf\u00e9")', 'order("cafe\u0301")'],
    ['spacing within lines', 'total = a + b', 'total = a+b'],
    ['blank lines', 'first();\nsecond();', 'first();\n\nsecond();'],
    ['where lines break', 'call(first, second)', 'call(first,\nsecond)'],
    ['the style of quotes and indentation', 'if (a) {\n  say("x");', "if (a) {\n    say('x');"],
  ];
  for (const [difference, block, found] of cases) {
    it(`names ${difference}`, () => {
      const { explanation } = explainMiss(block, `top\n${found}\nbottom\n`);
      assert.equal(explanation.split(/[:.]/)[0], `The nearest text, at line 2, differs only in ${difference}`);
    });
  }

  it('quotes the line that changed', () => {
    assert.equal(
      explainMiss('open();\nretry(3);\nclose();', 'top\nopen();\nretry(5);\nclose();\n').explanation,
      'The nearest text, at line 2, has changed lines: line 3 reads “retry(5);” where the plan has “retry(3);”.',
    );
  });

  it('says that "..." is matched as plain text', () => {
    assert.match(
      explainMiss('open();\n// ...\nclose();', 'open();\nread();\nclose();\n').explanation,
      /leaves code out/,
    );
  });

  it('points at a match inside a word', () => {
    assert.match(explainMiss('try()', 'a\nretry()\n').explanation, /at line 2, starts or ends inside a word/);
  });

  it('offers nothing unlike the block', () => {
    assert.deepEqual(explainMiss('launch(rocket)', 'a = 1\n'), { explanation: 'Nothing in the file is like it.' });
  });
});

describe('re-indenting', () => {
  const change = replace('if (a) {\n  b();\n}', 'if (a) {\n  if (c) {\n    b();\n\n  }\n}');

  it('shifts the after block alike, and leaves blank lines blank', () => {
    const { after } = reindented(change, '  if (a) {\n    b();\n  }\n');
    assert.equal(after, '  if (a) {\n    if (c) {\n      b();\n\n    }\n  }');
  });

  it('turns spaces into the tabs that the file has', () => {
    assert.equal(reindented(change, 'if (a) {\n\tb();\n}\n').after, 'if (a) {\n\tif (c) {\n\t\tb();\n\n\t}\n}');
  });

  it('refuses two places, a changed line, and a shift that is not one shift', () => {
    assert.equal(reindented(change, ' if (a) {\n b();\n }\n'.repeat(2)), undefined);
    assert.equal(reindented(change, '  if (a) {\n    c();\n  }\n'), undefined);
    assert.equal(reindented(change, '  if (a) {\n b();\n     }\n'), undefined);
  });
});

describe('refreshing a stale pair', () => {
  const change = replace(
    'function load(path) {\n  check(path);\n  retry(1);\n}',
    'function load(path) {\n  check(path);\n  retry(3);\n}',
  );
  const drifted = 'function load(path, mode) {\n  check(path);\n  retry(1);\n}';

  it('carries the drift into both blocks', () => {
    assert.deepEqual(refresh(change, `top\n${drifted}\n`), { before: drifted, after: drifted.replace('1', '3') });
  });

  it('refuses drift in the lines that the edit changes', () => {
    assert.match(refresh(change, change.before.replace('1', '2')).refusal, /the very lines/);
  });

  it('refuses two like places, and none', () => {
    assert.match(refresh(change, `${drifted}\n\n${drifted}\n`).refusal, /more than one place/);
    assert.match(refresh(change, 'other\n').refusal, /nothing in the file/);
  });
});

describe('following a stale pair through history', () => {
  const opening = (name, guard = '!user') =>
    `function ${name}(id) {\n  const user = db.find(id);\n  if (${guard}) return null;`;
  const whole = (name, last, guard) => `${opening(name, guard)}\n  ${last}(user);\n}\n`;
  const quoted = '  if (!user) return null;\n  remove(user);';
  const change = replace(quoted, `${quoted}\n  purge(user);`);
  const was = whole('drop', 'remove') + whole('get', 'render');

  for (const path of ['a.js', 'a.php']) {
    it(`does not move to a function that looks alike, in ${path}`, () => {
      for (const stale of [change, replace(opening('drop'), `${opening('drop')}\n  purge(user);`)])
        assert.ok(refresh(stale, whole('get', 'render'), [was], path).refusal);
    });
  }

  it('keeps to its function, though another now matches better', () => {
    const text = whole('get', 'remove', '!user ') + whole('drop', 'remove', '!user?.id');
    assert.match(refresh(change, text, [was]).after, /user\?\.id.*\n {2}remove\(user\);\n {2}purge/);
  });

  it('follows its function through a rename and a later drift', () => {
    const renamed = was.replace('drop', 'erase');
    const text = renamed.replace('!user', 'user === null');
    assert.match(refresh(change, text, [renamed, was]).after, /=== null.*\n.*\n {2}purge/);
  });

  it('with no history, keeps to the function that the block or the words name', () => {
    const text = `function drop() {\n  api.drop();\n}\n${whole('get', 'removed')}`;
    assert.ok(refresh(replace(opening('drop'), `${opening('drop')}\n  purge();`), text).refusal);
    assert.ok(refresh(change, text, [], 'a.js', ['drop']).refusal);
  });
});

describe('mending white space and nesting', () => {
  const afterOf = (before, after, text, earlier, path = 'a.py') => {
    const result = refresh(replace(before, after), text, earlier, path);
    return result.after ?? result.refusal;
  };

  it("mends the changed line too, in the file's own indentation", () => {
    const [before, after] = ['    x = a+b', '    if a:\n        x = a + b + 1'];
    assert.equal(afterOf(before, after, 'def f():\n\tx = a + b\n'), '\tif a:\n\t\tx = a + b + 1');
  });

  it('mends lines that were wrapped anew', () => {
    const text = 'start()\nsend(first,\n     second)\nend()\n';
    const before = 'start()\nsend(first, second)\nend()';
    assert.equal(afterOf(before, before.replace('second', 'third'), text), 'start()\nsend(first, third)\nend()');
  });

  it('takes white space between words for a change', () => {
    assert.match(afterOf('say("a b")', 'say("c")', 'say("ab")\n'), /the very lines/);
  });

  it('refuses new lines at the edge of a new branch', () => {
    const [was, is] = ['    charge(total)', '    if total:\n        charge(total)'].map(
      (middle) => `def pay():\n    check()\n${middle}\n    return 1\n`,
    );
    for (const before of ['    charge(total)', '    check()\n    charge(total)\n    return 1'])
      assert.match(afterOf(before, before.replace('(total)', '(total)\n    thank()'), is, [was]), /inside or outside/);
  });

  it('mends new lines in the middle of a new branch', () => {
    const [before, text] = [
      '    check()\n    charge()',
      'def pay():\n    if due:\n        check()\n        charge()\n',
    ];
    assert.equal(
      afterOf(before, '    check()\n    log()\n    charge()', text, [`def pay():\n${before}\n`]),
      '        check()\n        log()\n        charge()',
    );
  });
});

describe('widening', () => {
  it('adds the fewest lines that make the chosen match unique', () => {
    const text = 'a\nx\nb\na\nx\nc\n';
    assert.deepEqual(uniquePair(text, { start: 8, end: 9, text: 'y' }), { before: 'x\nc', after: 'y\nc' });
  });

  it('reaches past a long run of like lines', () => {
    const text = `top\n${'x\n'.repeat(200)}`;
    assert.match(uniquePair(text, { start: 84, end: 85, text: 'y' }).after, /^top\n(?:x\n){40}y\n/);
  });
});

describe('edits from a diff', () => {
  it('gives one small edit for each place', () => {
    assert.deepEqual(editsBetween('one\ntwo\nthree\nfour\n', '1\ntwo\nthree\nfour\nfive\n'), [
      { ...replace('one', '1'), wholeLines: true },
      { ...replace('four', 'four\nfive'), wholeLines: true },
    ]);
  });

  it('gives nothing for a new file that no fence can hold exactly', () => {
    assert.equal(editsBetween(undefined, 'no final line end'), undefined);
  });
});

describe('a mend that would change what the edit means', () => {
  it('is refused for a new look-alike in a language with no grammar', () => {
    const method = (name, list) => `def ${name}\n  items = load(:${list})\n  send_each(items)\n  done\nend\n`;
    const before = '  items = load(:one)\n  send_each(items)\n  done';
    const mend = (text) => refresh(replace(before, `${before}\n  log`), text, [method('first', 'one')], 'a.rb');
    assert.match(mend(`def first\n  flush\nend\n${method('second', 'two')}`).refusal, /nothing in first/);
    assert.match(mend(method('first', 'two')).after, /:two[^]*log$/);
  });

  it('is refused when the new lines use a variable that has been renamed', () => {
    const before = 'const row = read();\ndatabase.begin();\ndatabase.commit();';
    const change = replace(before, `${before}\nlog(row);`);
    assert.match(refresh(change, `${before.replace('row', 'record')}\n`).refusal, /use `row`/);
  });
});
