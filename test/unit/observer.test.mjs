import assert from 'node:assert/strict';
import { isWholeLine, needlePattern } from '../../server/src/core/expect/needle.ts';
import { didNotStart, isNoise } from '../../server/src/core/expect/noise.ts';
import { Observer } from '../../server/src/core/expect/observer.ts';

function observe(texts, ...chunks) {
  const observer = new Observer('command', texts, false);
  for (const chunk of chunks) observer.write(chunk);
  return observer.finish(0);
}

const LONG = '.'.repeat(70_000);

describe('watching output', () => {
  it('sees text and escape codes that are split between chunks', () => {
    const { sightings, head } = observe(['gate: ok'], ...'\x1b[32mgate:\x1b[0m ok\r\nnext');
    assert.deepEqual(sightings.get('gate: ok'), { line: 'gate: ok', whole: true, count: 1 });
    assert.equal(head, 'gate: ok\nnext\n');
  });

  it('sees text and a warning in the middle of more than it keeps', () => {
    const filler = 'filler\n'.repeat(310_000);
    const seen = observe(['found'], filler, 'found\nwarning: old\n', filler);
    assert.deepEqual([seen.sightings.has('found'), seen.noise.warning, seen.complete], [true, 'warning: old', false]);
  });

  it('keeps the last line behind any number of blank ones', () => {
    assert.equal(observe([], 'last\n', ...Array(3000).fill('\n'.repeat(100))).tail.trim(), 'last');
  });

  it('sees text across the pieces of an endless line', () => {
    assert.ok(observe(['all done'], `${LONG} all`, ` done ${LONG}`, LONG).sightings.has('all done'));
  });

  it('does not take the edge of a piece for the edge of a number', () => {
    assert.equal(observe(['count 12'], `${LONG} count 12`, `3 ${LONG}`).sightings.size, 0);
    assert.equal(observe(['12 ok'], `${LONG}312 ok`.padEnd(LONG.length + 4097, '.'), LONG).sightings.size, 0);
  });

  it('sees a warning far along a line', () => {
    assert.match(observe([], `${'.'.repeat(5000)} a.c:1: warning: old\n`).noise.warning, /warning: old/);
  });

  it('reads a long progress bar as lines', () => {
    const bar = 'working\r'.repeat(10_000);
    assert.equal(observe([], bar, 'warning: old\r', bar, bar).noise.warning, 'warning: old');
  });

  it('keeps no escape codes from an endless line', () => {
    assert.doesNotMatch(observe([], '\x1b[32m.\x1b[0m'.repeat(7001)).head, /[^.…\n]/);
  });
});

describe('quoted text', () => {
  const cases = [
    ["named 'x'", 'named “x”', true],
    ['a b', 'a \t b', true],
    ['test ... ok', 'test adds ... ok', true],
    ['a.b(', 'axb(', false],
    ['3 passed', '13 passed', false],
    ['3 passed', '1.3 passed', false],
    ['total 1', 'total 1,000', false],
    ['5', '-5', false],
    ['ok', 'broken', false],
  ];
  for (const [text, output, found] of cases)
    it(`${text} is ${found ? '' : 'not '}in ${output}`, () => assert.equal(needlePattern(text).test(output), found));

  it('is a whole line only from end to end', () => {
    assert.deepEqual(
      ['  a 1 z ', 'a 1 z!'].map((line) => isWholeLine(line, 'a ... z')),
      [true, false],
    );
  });
});

describe('errors and warnings', () => {
  const cases = [
    ['warning', 'warning: unused variable', true],
    ['warning', '(node:1) DeprecationWarning: old', true],
    ['warning', '0 warnings', false],
    ['warning', 'ok 1 - prints a warning: once', false],
    ['error', 'error[E0425]: cannot find', true],
    ['error', 'TypeError: x', true],
    ['error', 'test handles_error ... ok', false],
  ];
  for (const [kind, line, is] of cases)
    it(`${line} is ${is ? 'one' : 'none'}`, () => assert.equal(isNoise(kind, line), is));

  it('tells a command that never started', () => {
    assert.equal(didNotStart('a\nbash: carg: command not found\n'), 'bash: carg: command not found');
    assert.equal(didNotStart('1 failed\n'), undefined);
  });
});
