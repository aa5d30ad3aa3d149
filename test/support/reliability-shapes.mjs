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

const refused = (part, opening = '', closing = '') => ({
  exit: 85,
  files: () => ({ ...SMALL, 'plan.md': HEAD + opening + filled(2 * MB - 300, part).join('') + closing }),
});

const target = (exit, before, text) => ({
  exit,
  files: () => ({ 'big.txt': text(), 'plan.md': edit('big.txt', before, 'changed()') }),
});

/** Inputs at and past the limits, each with the exit status that `check plan.md` must give. */
export const SHAPES = {
  '2 MB in one step': refused((n) => `  It prints \`line ${n}\`.\n`, '- [ ] Run `npm test`.\n'),
  '2 MB of `*a_ `': refused(() => '*a_ '),
  '2 MB of `- - - ` and text': refused(() => '- ', '', 'x'),
  '2 MB of `>`': refused(() => '>'),
  'a plan past 2 MB': { exit: 85, files: () => ({ ...SMALL, 'plan.md': HEAD + fence('x\n'.repeat(MB)) }) },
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
