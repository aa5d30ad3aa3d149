import { edit, fence } from './reliability.mjs';

const MB = 1024 * 1024;
const SMALL = { 'a.txt': 'one\ntwo\n' };
const HEAD = `# Task\n\n${edit('a.txt', 'one', '1')}`;

/** As many numbered parts as fit. */
function filled(bytes, part) {
  const parts = [];
  for (let size = 0; (size += part(parts.length).length) <= bytes;) parts.push(part(parts.length));
  return parts;
}

const plan = (part, opening = '', closing = '') => ({
  exit: 0,
  files: () => ({ ...SMALL, 'plan.md': HEAD + opening + filled(2 * MB - 300, part).join('') + closing }),
});

const refused = (...parts) => ({ ...plan(...parts), exit: 85 });

const row = (n) => `const value${n} = compute(${n}, 'a line of ordinary length');\n`;
const target = (exit, before, text = () => filled(64 * MB - 100, row).join('') + 'the end\n') => ({
  exit,
  files: () => ({ 'big.txt': text(), 'plan.md': edit('big.txt', before, 'changed()') }),
});

function manyEdits(exit, bytes, fileOf, lineOf) {
  const files = () => {
    const edits = filled(bytes - 100, (n) => edit(fileOf(n), row(n).trim(), `let other${n} = ${n};`, `E${n + 1}`));
    const tree = { 'plan.md': edits.join('') };
    edits.forEach((_, n) => (tree[fileOf(n)] = (tree[fileOf(n)] ?? '') + lineOf(n)));
    return tree;
  };
  return { exit, files };
}

/** Inputs at and past the limits, each with the exit status that `check plan.md` must give. */
export const SHAPES = {
  '2 MB of prose': plan((n) => `## Part ${n}\n\n${`Some *words* on \`name${n}\` and [a link](b.md). `.repeat(8)}\n\n`),
  '2 MB of steps': plan(
    (n) => `- [ ] **${n}. Test.** \`node --test t${n}.js\`: all ${n} tests pass, with no warning.\n`,
  ),
  '2 MB of edits in 200 files': manyEdits(0, 2 * MB, (n) => `src/f${n % 200}.js`, row),
  '2 MB of edits in one file': manyEdits(0, 2 * MB, () => 'a.js', row),
  '2 MB of applied edits in one file': manyEdits(
    0,
    2 * MB,
    () => 'a.js',
    (n) => `let other${n} = ${n};\n`,
  ),
  '2 MB of stale edits in one file': manyEdits(
    85,
    2 * MB,
    () => 'a.js',
    (n) => row(n).replace('ordinary', 'usual'),
  ),
  '2 MB of ambiguous edits in one file': manyEdits(
    85,
    2 * MB,
    () => 'a.js',
    (n) => row(n).repeat(2),
  ),
  '2 MB in one paragraph': refused((n) => `Word ${n} is in \`src/f${n}.js\` and so on.\n`),
  '2 MB in one step': refused((n) => `  It prints \`line ${n}\`.\n`, '- [ ] Run `npm test`.\n'),
  '2 MB in one list': plan((n) => `${n + 1}. item ${n}\n`),
  '2 MB in one nested list': refused((n) => `${'  '.repeat(1 + (n % 5))}- item ${n}\n`, '- top\n'),
  '2 MB in one irregular list': refused(
    (n) => `${'  '.repeat(1 + (n % 3))}${'-*+'[Math.imul(n, 2654435761 + n) >>> 30] ?? '1.'} item ${n}\n`,
    '- top\n',
  ),
  '2 MB in one script': plan((n) => `echo ${n} | head -1\n`, '- [ ] Run it.\n\n```sh\n', '```\n'),
  '2 MB in one fence in a list': refused(
    (n) => `${'  '.repeat(1 + ((n * n) % 7))}call(${n});\n`,
    '- Shown:\n\n  ```js\n',
    '  ```\n',
  ),
  '2 MB of Files list': plan((n) => `- Create: \`src/f${n}.js\`\n`, '## Files\n\n'),
  '2 MB of `*a_ `': refused(() => '*a_ '),
  '2 MB of `[a](`': refused(() => '[a]('),
  '2 MB of `- - - `': refused(() => '- '),
  '2 MB of `- - - ` and text': refused(() => '- ', '', 'x'),
  '2 MB of `>`': refused(() => '>'),
  '2 MB of quotes 60 deep': plan((n) => `${'>'.repeat(1 + ((n * n + (n >> 6)) % 60))} x\n\n`),
  'a list 64 deep': { exit: 0, files: () => ({ ...SMALL, 'plan.md': `${HEAD}${'- '.repeat(64)}x\n` }) },
  'lists 1,400 deep': refused((n) => `${'  '.repeat(n)}- x\n`),
  'a plan past 2 MB': { exit: 85, files: () => ({ ...SMALL, 'plan.md': HEAD + fence('x\n'.repeat(MB)) }) },
  'a 64 MB target, ready': target(0, 'the end'),
  'a 64 MB target, missing': target(85, row(1e6).replace('ordinary', 'usual').trim()),
  'a 64 MB target, ambiguous': target(85, 'ordinary'),
  'a 64 MB target of short CRLF lines': target(0, 'the end', () => `${'x\r\n'.repeat(21 * MB)}the end\r\n`),
  'a 64 MB target of one letter': target(85, 'a'.repeat(2000), () => 'a'.repeat(64 * MB)),
  'a 64 MB target on one line': target(85, 'call(one, two)', () => 'call(one, 2); '.repeat(4.5 * MB)),
  'a 64 MB target, with misses between its edits': {
    exit: 85,
    files: () => ({
      'big.txt': `${'x'.repeat(63 * MB)}\n${[...'abcdefghij'].join('()\n')}()\n`,
      'plan.md': [...'abcdefghij']
        .map((name) => edit('big.txt', `${name}()`, `${name}[1]`) + edit('big.txt', 'gone', 'new'))
        .join(''),
    }),
  },
  'a target past 64 MB': target(85, 'the end', () => `${'x'.repeat(64 * MB)}\nthe end\n`),
};

/** Commands that print `bytes` and then a line that a step waits for. */
export const FLOODS = {
  'short lines': (bytes) => `yes 'a short line of output' | head -c ${bytes}`,
  'one endless line': (bytes) => `yes 'no line end here' | tr -d '\\n' | head -c ${bytes}`,
};

export const floodedTask = (flood, ending = '9 tests passed') => ({
  'flood.sh': `${flood}\necho\necho '${ending}'\n`,
  'plan.md': '- [ ] `sh flood.sh` prints `9 tests passed`, with no warning. All 9 tests pass.\n',
});
