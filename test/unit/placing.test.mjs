import assert from 'node:assert/strict';
import { placeBlock } from '../../server/src/core/edits/place/place-block.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { spliceAll } from '../../server/src/core/text/span.ts';
import { syntax } from '../../server/src/host/grammars.ts';

function place(path, text, words, code) {
  const fence = `\`\`\`\`${path.split('.').at(-1)}\n${code}\n\`\`\`\``;
  const [{ directions }] = parsePlan(`# Plan\n\n- [ ] **Step 1: Code**\n\n${words}\n\n${fence}\n`).edits;
  return placeBlock({ code, directions: directions(), path, syntax }, text);
}

/** In `marked`, a line that starts with `+` is to come and one with `-` is to go. Any other starts with a space. */
function gives(title, path, words, code, marked) {
  const rows = marked.replace(/^\n/, '').split('\n');
  const side = (other) => `${rows.flatMap((row) => (row[0] === other ? [] : row.slice(1))).join('\n')}\n`;
  it(title, () => {
    const placing = place(path, side('+'), words, code);
    assert.equal(placing.state, 'ready', placing.reason);
    assert.equal(spliceAll(side('+'), placing.splices), side('-'));
    assert.equal(place(path, side('-'), words, code).state, 'applied');
  });
}

function handsOver(title, path, text, words, code, reason, line) {
  it(title, () => {
    const placing = place(path, text, words, code);
    assert.equal(placing.state, 'manual');
    assert.match(placing.reason, reason);
    if (line) assert.equal(placing.line, line);
  });
}

describe('placing a new declaration', () => {
  gives(
    "puts a method into the class that is named, in the file's indentation",
    'a.js',
    'Add this method to `Shelf`:',
    'count() {\n  return 1;\n}',
    `
 class Shelf {
 \tclear() {
 \t\tthis.books = [];
 \t}
+
+\tcount() {
+\t\treturn 1;
+\t}
 }
 class Book {}`,
  );
  gives(
    'opens an empty class',
    'a.ts',
    'Add:',
    'count() {\n  return 1;\n}',
    `
-class Shelf {}
+class Shelf {
+  count() {
+    return 1;
+  }
+}`,
  );
  gives(
    'keeps a function above the main block',
    'a.py',
    'Add:',
    'def two():\n    return 2',
    `
 def one():
     return 1
+
+
+def two():
+    return 2


 if __name__ == "__main__":
     one()`,
  );
  gives(
    'keeps a function above the exports',
    'a.js',
    'Add:',
    'function two() {}',
    `
 function one() {}
+function two() {}
 module.exports = { one };`,
  );
  gives(
    'puts a function beside the one that is named, above its comment',
    'a.go',
    'Add this helper before `two`:',
    'func half() {\n\treturn\n}',
    `
 package a

+func half() {
+\treturn
+}
+
 // two is second.
 func two() {}`,
  );
  gives(
    'keeps Rust code above its tests',
    'src/a.rs',
    'Add:',
    'fn two() {\n    one();\n}',
    `
 fn one() {}
+
+fn two() {
+    one();
+}

 #[cfg(test)]
 mod tests {}`,
  );
  gives(
    'puts a Rust method into the impl that is for no trait',
    'a.rs',
    'Add to `Shelf`:',
    'fn count(&self) {}',
    `
 struct Shelf { n: u8 }
 impl Shelf {
     fn new() {}
+    fn count(&self) {}
 }
 impl Drop for Shelf {
     fn drop(&mut self) {}
 }`,
  );
  gives(
    'puts it into the impl of a trait that is named, with or without its path',
    'a.rs',
    'Add to `impl Iterator for Shelf<T>`:',
    'fn count(self) {}',
    `
 impl<T> Shelf<T> {
     fn new() {}
 }
 impl<T> iter::Iterator for Shelf<T> {
     fn next(&mut self) {}
+    fn count(self) {}
 }`,
  );
  handsOver(
    'lets no other impl stand in for that of a trait',
    'a.rs',
    'impl Shelf {\n    fn new() {}\n}\n',
    'Add to `impl fmt::Display for Shelf`:',
    'fn fmt(&self) {}',
    /is not there/,
  );
  gives(
    'keeps the indentation of wrapped lines that step in by two levels',
    'a.js',
    'Add this function:',
    'const b = (n) =>\n  n\n    ? {\n        n,\n      }\n    : 0;',
    `
 function a() {
   return 1;
 }
+
+const b = (n) =>
+  n
+    ? {
+        n,
+      }
+    : 0;`,
  );
  gives(
    'puts a Java overload into the only class',
    'A.java',
    'Add this method:',
    'void put(int n) {}',
    `
 class A {
     void put(String s) {}
+    void put(int n) {}
 }`,
  );
  gives(
    'leaves the lines of a string as they are',
    'a.py',
    'Add this method to `A`:',
    'def two(self):\n    """Two\n    lines."""\n    return """a\nb"""',
    `
 class A:
     one = 1
+
+    def two(self):
+        """Two
+        lines."""
+        return """a
+b"""`,
  );
  gives(
    'puts a CSS rule into the query that is named',
    'a.css',
    'Add inside `@media print`:',
    '.b { color: red; }',
    `
 @media print {
   .a { color: blue; }
+  .b { color: red; }
 }`,
  );
  gives(
    'drops the comment that names the file',
    'a.js',
    'Add:',
    '// src/a.js\nfunction two() {}',
    `
 function one() {}
+function two() {}`,
  );
  gives(
    'puts a constant below the imports',
    'a.py',
    'Add this constant at the top:',
    'LIMIT = 3',
    `
 import os
+LIMIT = 3

 def one(): pass`,
  );

  handsOver(
    'does not choose between two classes',
    'a.js',
    '\nclass A {}\nclass B {}\n',
    'Add this method:',
    'n() {\n  return 1;\n}',
    /`class A` and `class B`/,
    2,
  );
  handsOver(
    'does not put a closure outside the function whose variables it uses',
    'a.jsx',
    'function Page() {\n  const [open, setOpen] = useState();\n}\n',
    'Add:',
    'const close = () => setOpen(false);',
    /`setOpen`/,
    2,
  );
  handsOver(
    'does not write a sketch',
    'a.js',
    'function one() {}\n',
    'Add something like:',
    'function two() {}',
    /sketch/,
  );
  handsOver(
    'does not write a function with its middle left out',
    'a.js',
    'function one() {}\n',
    'Add:',
    'function two() {\n  // ... existing logic ...\n}',
    /left out/,
  );
  handsOver(
    'does not follow directions in a comment',
    'a.js',
    'function one() {}\n',
    'Add:',
    '// Add inside the loop:\nfunction two() {}',
    /cannot be found/,
  );
  handsOver(
    'does not add when told to replace',
    'a.js',
    'function one() {}\n',
    'Replace the old helper with:',
    'function two() {}',
    /nothing of the same name/,
  );
});

describe('placing a test', () => {
  gives(
    'puts it into the only describe',
    'a.test.js',
    'Add:',
    "it('two', () => {});",
    `
 describe('a', () => {
   it('one', () => {});
+  it('two', () => {});
 });`,
  );
  gives(
    'puts it into the describe that is named',
    'a.test.js',
    "Add inside `describe('b')`:",
    "it('two', () => {});",
    `
 describe('a', () => {});
 describe('b', () => {
   it('one', () => {});
+  it('two', () => {});
 });`,
  );
  gives(
    'joins a suite of the same name',
    'a.test.js',
    'Add:',
    "describe('a', () => {\n  it('two', () => {});\n});",
    `
 describe('a', () => {
   it('one', () => {});
+  it('two', () => {});
 });`,
  );
  gives(
    'puts a Rust test into the test module',
    'src/a.rs',
    'Add:',
    '#[test]\nfn two() {}',
    `
 fn one() {}
 #[cfg(test)]
 mod tests {
     use super::*;
+
+    #[test]
+    fn two() {}
 }`,
  );
  gives(
    'puts a Python test that takes self into the test class',
    'test_a.py',
    'Add:',
    'def test_two(self):\n    pass',
    `
 class Fake:
     pass
 class TestA:
     def test_one(self):
         pass
+
+    def test_two(self):
+        pass`,
  );
  handsOver(
    'does not choose between two suites',
    'a.test.js',
    "describe('a', () => {});\ndescribe('b', () => {});\n",
    'Add:',
    "it('x', () => {});",
    /alike/,
  );
  handsOver(
    'does not put one into a file of source',
    'a.go',
    'package a\n',
    'Add:',
    'func TestA(t *testing.T) {}',
    /one place/,
  );
  handsOver(
    'does not overwrite a test of the same name',
    'a_test.go',
    'package a\n\nfunc TestA(t *testing.T) { mine() }\n',
    'Add this test:',
    'func TestA(t *testing.T) { theirs() }',
    /there already/,
    3,
  );
});

describe('placing a declaration whose name is there', () => {
  gives(
    'keeps its comment, decorator and export',
    'a.ts',
    'Update `one`:',
    'function one() {\n  return 2;\n}',
    `
 /** The first. */
 export function one() {
-  return 1;
+  return 2;
 }`,
  );
  gives(
    'takes the comment that the block brings',
    'a.go',
    'Update `one`:',
    '// one is new.\nfunc one() { b() }',
    `
 package a
-// one is old.
-func one() { a() }
+// one is new.
+func one() { b() }`,
  );
  gives(
    'tells methods apart by their receiver',
    'a.go',
    'Update `Size`:',
    'func (b *B) Size() { two() }',
    `
 package a
 func (a *A) Size() { one() }
-func (b *B) Size() { one() }
+func (b *B) Size() { two() }`,
  );
  gives(
    'replaces what the words name with another name',
    'a.js',
    'Replace `one` with:',
    'function first() {}',
    `
-function one() {}
+function first() {}
 function two() {}`,
  );
  gives(
    'adds the members that it shows, and drops none',
    'a.ts',
    'Update `Book`:',
    'interface Book {\n  title: string;\n  year: number;\n}',
    `
 export interface Book {
   title: string;
+  year: number;
   // Optional.
   isbn?: string;
 }`,
  );
  gives(
    'drops the comment that stands for other members',
    'a.rs',
    'Add a variant:',
    'enum Size {\n    // ... existing variants\n    Huge,\n}',
    `
 #[derive(Debug)]
 enum Size {
-    Small // the least
+    Small, // the least
+    Huge,
 }`,
  );
  gives(
    'keeps the comments of a type that it shows in full',
    'a.go',
    'Update:',
    'type T struct {\n\tA int\n\tB int\n}',
    `
 package a
 type T struct {
 \tA int // first
+\tB int
 }`,
  );
  gives(
    'adds an entry to a list on one line',
    'a.py',
    'Add to `__all__`:',
    '"two",',
    `
-__all__ = ["one"]
+__all__ = ["one", "two"]`,
  );

  const LONG = `function one() {\n${'  step(1, 2, 3);\n'.repeat(12)}}\n`;
  handsOver(
    'does not replace a body with a comment',
    'a.js',
    LONG,
    'Replace `one`:',
    'function one(n) {\n  // the same\n}',
    /left out|leaves out/,
    1,
  );
  handsOver(
    'does not replace a body with a part of it',
    'a.js',
    LONG,
    'Update `one`:',
    'function one() {\n  first();\n}',
    /only part/,
  );
  handsOver(
    'does not choose between two of the name',
    'a.css',
    'a { top: 0; }\na { left: 0; }\n',
    'Update:',
    'a { top: 1px; }',
    /2 times/,
  );
  handsOver(
    'does not guess whether members are to go',
    'a.ts',
    'interface A {\n  a: 1;\n  b: 2;\n}\n',
    'Remove the old field:',
    'interface A {\n  a: 1;\n}',
    /what goes/,
  );

  it('calls it missing when the name is gone', () => {
    const placing = place('a.js', 'function first() {}\n', 'Update `one`:', 'function one() {}');
    assert.deepEqual([placing.state, placing.reason], ['missing', '`one` is not there']);
  });
});

describe('keeping what a block does not show', () => {
  gives(
    'keeps the comments of the lines that stay',
    'a.js',
    'Update `one`:',
    'function one() {\n  open();\n  read();\n  close();\n}',
    `
 function one() {
   // Must come first.
   open();
+  read();
   close(); // always
 }`,
  );
  gives(
    'drops the dots that stand for other members in Python',
    'a.py',
    'Update `A`:',
    'class A:\n    ...\n\n    def two(self):\n        pass',
    `
 class A:
     one = 1
+
+    def two(self):
+        pass`,
  );
  gives(
    'adds a second init in Go',
    'a.go',
    'Register it:',
    'func init() { two() }',
    `
 package a
 func init() { one() }
+func init() { two() }`,
  );

  const ONE = 'function one(n) {\n  const text = String(n);\n  return text;\n}\n';
  for (const comment of ['// keep what is here', '// (current body)', '/* as now */'])
    handsOver(
      `takes ${comment} for code that is left out`,
      'a.js',
      ONE,
      'Update `one`:',
      `function one(n) {\n  check(n);\n  ${comment}\n}`,
      /left out/,
    );
  handsOver(
    'does not replace a body when told to add to it',
    'a.js',
    ONE,
    'Add a check at the top of `one`:',
    'function one(n) {\n  check(n);\n}',
    /only part/,
  );
  handsOver(
    'does not drop the members of a compound type',
    'a.ts',
    'type P = Base & {\n  old: string;\n};\n',
    'Add a field:',
    'type P = Base & {\n  year: number;\n};',
    /drop `old`/,
  );
  handsOver(
    'does not write what is to be deleted',
    'a.js',
    ONE,
    'Delete `one`:',
    'function one(n) {\n  return n;\n}',
    /what goes/,
  );
  handsOver(
    'does not run two CSS declarations together',
    'a.css',
    '.a {\n  color: red\n}\n',
    'Add to `.a`:',
    'top: 0;',
    /same code/,
  );
  handsOver(
    'does not count code in another function as landed',
    'a.js',
    `${ONE}function two() {}\n`,
    'In `two`, add:',
    'const text = String(n);\nreturn text;',
    /one place/,
  );
});

describe('a block with directions in its comments', () => {
  gives(
    'goes to each of its places, without them',
    'a.js',
    'Implement it:',
    "// Add to the imports:\nimport b from 'b';\n\n// Add to the Shelf class:\ncount() {}",
    `
 import a from 'a';
+import b from 'b';
 class Shelf {
   clear() {}
+  count() {}
 }
 class Book {}`,
  );
});

describe('placing imports', () => {
  gives(
    'adds only the names that are lacking',
    'a.ts',
    'Add:',
    "import { b, c } from './x';\nimport d from './d';",
    `
-import { a, b } from './x';
+import { a, b, c } from './x';
+import d from './d';

 run();`,
  );
  gives(
    'keeps a Go group in order',
    'a.go',
    'Add to the imports:',
    '"io"\n"example.com/b"',
    `
 package a
 import (
 \t"fmt"
+\t"io"
 \t"os"

 \t"example.com/a"
+\t"example.com/b"
 )`,
  );
  gives(
    'goes below the docstring, apart from the function that it came with',
    'a.py',
    'Add:',
    'import os\n\ndef two():\n    pass',
    `
 """Doc."""
+
+import os

 def one():
     pass
+
+
+def two():
+    pass`,
  );
  handsOver(
    'does not import one name twice',
    'a.js',
    "import { a } from './x';\n",
    'Add:',
    "import { a } from './y';",
    /another module/,
  );
});

describe('placing statements', () => {
  gives(
    'puts them after the statement that holds the anchor',
    'a.js',
    'In `two`, after the `load()` call, add:',
    'check();\nlog(1);',
    `
 function one() {
   load();
 }
 function two() {
   const rows = load(
     path,
   );
+  check();
+  log(1);
   save();
 }`,
  );
  gives(
    'ends a function above its return',
    'a.py',
    'At the end of `one`, add:',
    'log(rows)',
    `
 def one():
     rows = []
+    log(rows)
     return rows`,
  );
  gives(
    'starts a function below its docstring',
    'a.py',
    'At the start of `one`, add:',
    'log(rows)',
    `
 def one():
     """Doc."""
+    log(rows)
     run()`,
  );
  gives(
    'puts a case after a case',
    'a.go',
    'After the `"a"` case, add:',
    'case "b":\n\ttwo()',
    `
 package a
 func f() {
 \tswitch s {
 \tcase "a":
 \t\tone()
+\tcase "b":
+\t\ttwo()
 \tdefault:
 \t}
 }`,
  );
  gives(
    'replaces the one statement that starts with the same line',
    'a.js',
    'In `one`, replace the loop:',
    'for (const row of rows) {\n  if (row) save(row);\n}',
    `
 function one() {
   for (const row of rows) {
-    save(row);
+    if (row) save(row);
   }
 }`,
  );
  gives(
    'puts them between two anchors that stand together',
    'a.js',
    'Between `open()` and `close()`, add:',
    'read(rows);',
    `
 open();
+read(rows);
 close();`,
  );
  const TWICE = 'function one() {\n  load();\n}\nfunction two() {\n  if (ready) {\n    load();\n  }\n}\n';
  handsOver(
    'does not choose between two anchors',
    'a.js',
    TWICE,
    'After the `load()` call, add:',
    'check(rows);',
    /2 times/,
    2,
  );
  handsOver(
    'does not guess between inside and after',
    'a.js',
    TWICE,
    'In `two`, after `if (ready) {`, add:',
    'check(rows);',
    /more than one place/,
    5,
  );
  handsOver(
    'starts the implementer at the function that is named',
    'a.js',
    TWICE,
    'In `two`, add:',
    'check(rows);',
    /one place/,
    4,
  );
  handsOver('does not break the file', 'a.js', TWICE, 'At the end of `one`, add:', 'if (rows) {', /syntax error/);
});

describe('placing text under a heading', () => {
  gives(
    'continues the list of the section',
    'a.md',
    'Under `## Next`, add:',
    '- Two things.',
    `
 ## Next

 - One thing.
+- Two things.

 ## 1.0`,
  );
  gives(
    'joins a section of the same name',
    'a.md',
    'Under `## Next`, add:',
    '### Added\n\n- Two things.\n\n### Fixed\n\n- A fault.',
    `
 ## Next
 ### Added
 - One thing.
+- Two things.
+
+### Fixed
+
+- A fault.
 ## 1.0
 ### Added`,
  );
  gives(
    'puts a row after a row',
    'a.md',
    'Add this row after the `--one` row:',
    '| `--two` | 2 |',
    `
 | \`--one\` | 1 |
+| \`--two\` | 2 |
 | \`--ten\` | 10 |`,
  );
  handsOver(
    'does not choose between two headings',
    'a.md',
    '## A\n### Added\n## B\n### Added\n',
    'Under `### Added`, add:',
    '- A thing.',
    /alike/,
  );
});

describe('placing a whole file', () => {
  it('writes it as it stands', () => {
    const { splices } = place('a.go', undefined, 'Write the type:', 'package a\n\ntype T int');
    assert.equal(spliceAll('', splices), 'package a\n\ntype T int\n');
  });
  handsOver(
    'does not make a file of a fragment',
    'a.go',
    undefined,
    'Write the type:',
    'type T int',
    /not a whole file/,
  );
  handsOver(
    'does not write a placeholder',
    'a.yml',
    undefined,
    'Write the settings:',
    'a: 1\n# ... the rest',
    /left out/,
  );
});

describe('a block that is handed over', () => {
  const source = 'def main(command):\n    if command == "balance":\n        show()\n\n\nmain(ask())\n';
  const code = '    if command == "months":\n        list_months()';
  handsOver('starts at a line that is like its first', 'a.py', source, 'Add:', code, /one place/, 2);
});

describe('placing keeps what the block does not show', () => {
  gives(
    'keeps a docstring',
    'a.py',
    'Replace `one`:',
    'def one():\n    return 2',
    `
 def one():
     """The first."""
-    return 1
+    return 2`,
  );
  gives(
    "keeps a method's decorator",
    'a.js',
    'Update `list`:',
    'list() {\n  return 2;\n}',
    `
 class Shelf {
   @guarded
   list() {
-    return 1;
+    return 2;
   }
 }`,
  );
  gives(
    "leaves an import's comment on its line",
    'a.py',
    'Add:',
    'from os import path',
    `
 from os import (
     sep,  # noqa
+    path,
 )`,
  );

  const decorated = 'class A {\n  @Get()\n  @Auth()\n  list() {}\n}\n';
  const forUnix = '#[cfg(unix)]\nfn open() {}\n';
  for (const [what, path, text, words, code, reason] of [
    ['one of two decorators', 'a.ts', decorated, 'Update `list`:', '@Get()\nlist() {\n  go();\n}', /drop `Auth`/],
    ['the other platform', 'a.rs', forUnix, 'Add:', '#[cfg(windows)]\nfn open() {\n    go();\n}', /cfg\(unix\)/],
    ['a second variable', 'a.js', 'const a = 1, b = 2;\n', 'Update `a`:', 'const a = 3;', /together with/],
    ['a second field', 'A.java', 'class A {\n    int x, y;\n}\n', 'Update `A`:', 'private long y;', /together with/],
    ['an alternative', 'a.ts', "type Kind = 'a' | 'b';\n", 'Add to `Kind`:', "type Kind = 'c';", /drop `a`/],
    ['an entry of a set', 'a.js', 'const s = new Set([a, b]);\n', 'Add to `s`:', 'const s = new Set([c]);', /drop `a`/],
    ['a key', 'a.py', 'N = dict(x=1, y=2)\n', 'Update `N`:', 'N = dict(z=3)', /drop `x`/],
    [
      'markup',
      'a.jsx',
      'const A = () => {\n  return <p><B /></p>;\n};\n',
      'Update `A`:',
      'const A = () => {\n  return <p>...<C /></p>;\n};',
      /left out/,
    ],
    [
      'a body',
      'a.py',
      'def a():\n    one()\n    two()\n',
      'Update `a`:',
      'def a():\n    # [original body]\n    end()',
      /left out/,
    ],
    ['an export', 'a.js', 'module.exports = Shelf;\n', 'Add:', 'module.exports = { Book };', /drop `Shelf`/],
    ['a comment', 'a.ts', 'type N =\n  | 1 // least\n  | 2;\n', 'Extend `N`:', 'type N = 1 | 2 | 3;', /a comment/],
  ])
    handsOver(`does not drop ${what}`, path, text, words, code, reason);
});

describe('placing takes no other place for the one that is meant', () => {
  const classes = 'class Shelf {\n  add() {}\n}\nclass Box {\n  add() {}\n}\n';
  const suite = "describe('shelf', () => {\n  it('is empty', () => {});\n});\n";
  const withEnum = 'class A {\n    enum Size { S }\n}\n';
  const withTests = 'pub fn one() {}\n\n#[cfg(test)]\nmod tests {}\n';
  const styles = 'a {\n  top: 0;\n}\n@media print {\n  a {\n    top: 1px;\n  }\n}\n';
  const released = '## Unreleased\n\n## [1.0]\n\n### Fixed\n\n- Old.\n';
  const [underIf, braceless] = ['if WINDOWS:\n    def go():\n        pass\n', 'if (a)\n  go();\n'];
  for (const [what, path, text, words, code, reason] of [
    ['a class that is only compared with', 'a.js', classes, 'Unlike `Shelf`, it counts. Add:', 'size() {}', /alike/],
    ['the only suite, for another', 'a.test.js', suite, "Add in `describe('box')`:", "it('a', () => {});", /not there/],
    [
      'the top level, for a class',
      'a.py',
      'class Shelf:\n    pass\n',
      'Add to `Shelf`:',
      'class Fee:\n    cents = 1',
      /`class Shelf`/,
    ],
    [
      'the only class, for an imported one',
      'a.py',
      'from b import Box\nclass A:\n    x = 1\n',
      'Add this to `Box`:',
      'def size(self):\n    return 1',
      /`Box` is not/,
    ],
    ['the class, for its enum', 'A.java', withEnum, 'Add to `Size`:', 'int rank() { return 1; }', /`enum Size`/],
    ['the source, for its tests', 'a.rs', withTests, 'Add a helper for the tests:', 'fn sample() {}', /`mod tests`/],
    ['a rule, for its twin', 'a.css', styles, 'In the media query, update:', 'a {\n  top: 2px;\n}', /cannot be found/],
    ['an old release', 'CHANGELOG.md', released, 'Add under `### Fixed`:', '- New.', /release 1\.0/],
    ['the end, for a function under `if`', 'a.py', underIf, 'Implement:', 'def go():\n    run()', /inside a statement/],
    ['a second default export', 'a.js', 'export default 1;\n', 'Add:', 'export default function a() {}', /only one/],
    ['a second public type', 'A.java', 'public class A {}\n', 'Add:', 'public record B(int x) {}', /only one/],
    ['a body with no braces', 'a.js', braceless, 'After the `go()` call, add:', 'log(a);', /no braces/],
  ])
    handsOver(`not ${what}`, path, text, words, code, reason);

  gives(
    'finds a method by its class',
    'a.js',
    'Update `Box.add`:',
    'add() {\n  fill();\n}',
    `
 class Shelf {
   add() {}
 }
 class Box {
-  add() {}
+  add() {
+    fill();
+  }
 }`,
  );
  gives(
    'places a statement of one word',
    'a.py',
    'At the end of `run`, add:',
    'log()',
    `
 def run():
     start()
+    log()`,
  );
  gives(
    'puts the import of a test module among its imports, and its test last',
    'a.rs',
    'Add:',
    'mod tests {\n    use super::*;\n    use std::io;\n\n    #[test]\n    fn two() {}\n}',
    `
 mod tests {
     use super::*;
+    use std::io;

     #[test]
     fn one() {}
+
+    #[test]
+    fn two() {}
 }`,
  );
});
