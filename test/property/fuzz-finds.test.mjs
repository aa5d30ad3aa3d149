// What `npm run fuzz` has found. A slow find is repeated here until its old cost would outlast the test.
import assert from 'node:assert/strict';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { dangersOf } from '../../server/src/core/shell/danger.ts';
import { strictScript } from '../../server/src/core/shell/strict.ts';
import { Observer } from '../../server/src/core/expect/observer.ts';
import { isWithinName } from '../../server/src/core/expect/tallies.ts';
import { assertRanges } from '../support/reliability-ranges.mjs';
import { judge } from '../support/steps.mjs';

function observe(output) {
  const observer = new Observer('test', [], true);
  observer.write(output);
  return observer.finish(0);
}

describe('finds of the fuzzer', () => {
  it('a fence that a quote cuts short ends before that quote', () => {
    const plan = parsePlan('- ```\n>E');
    assertRanges(plan);
    assert.deepEqual(
      plan.blocks.map(({ start, end }) => [start, end]),
      [
        [2, 5],
        [7, 8],
      ],
    );
  });

  it('an empty quote in a list ends on its own line', () => assertRanges(parsePlan('>+ >\n>>E')));

  it('a fence marker that is longer than a regular expression may be', () => {
    const marker = '`'.repeat(70_000);
    const { blocks } = parsePlan(`${marker}\n${marker}js\n${marker}\n${marker}\n`);
    assert.deepEqual(
      blocks.map(({ flaw }) => flaw),
      ['nested'],
    );
  });

  it("a test's name that is longer than a regular expression may be", () => {
    const name = 'ab'.repeat(50_000);
    assert.deepEqual(
      [`a::${name}`, `${name}::b`, `x${name}`, `${name}-2`, ''].map((line) => isWithinName(line, name)),
      [true, true, false, false, false],
    );
  });

  it('a sentence with hundreds of quoted texts goes to a person', () => {
    const claimsWith = (count) =>
      parsePlan(`- [ ] Run \`npm test\`. It prints${' `a`,'.repeat(count - 1)} \`b\`.`).steps[0].reading.unread;
    assert.deepEqual([claimsWith(100).length, claimsWith(300).length], [0, 1]);
  });

  it('so does a sentence with hundreds of numbers', () => {
    for (const number of ['1', 'two']) {
      const [step] = parsePlan(`- [ ] Run \`npm test\`. It gives${` ${number}`.repeat(150)}.`).steps;
      assert.deepEqual([step.reading.unread.length, step.actions[0].expectations.length], [1, 0]);
    }
  });

  it('a report with more failures than tests has no count below zero', () => {
    const { passed, failed } = observe('t (Wstat: 6 () Tests: 2 Failed: 7)\nFiles=2, Tests=4, ').tests;
    assert.deepEqual([passed, failed], [0, 7]);
  });

  it('a garbled unittest summary still gives numbers', () => {
    const { passed, failed, skipped } = observe('Ran 4 test in 1s\nOK (skipped=,)\n').tests;
    assert.deepEqual([passed, failed, skipped], [4, 0, 0]);
  });

  it('a script of very many lines', () => {
    assert.equal(strictScript('o\n'.repeat(40_000)).split('\nplanstep_check $?').length, 40_001);
  });

  it('scripts inside scripts without end are asked about, not passed', () => {
    assert.deepEqual(dangersOf('env $( sh -c '.repeat(4000), '/project'), ['nests scripts too deeply to be checked']);
    const substituted = (times) => `${'echo $('.repeat(times)}git push${')'.repeat(times)}`;
    assert.deepEqual(dangersOf(substituted(20), '/project'), ['pushes to a remote']);
    assert.deepEqual(dangersOf(substituted(300), '/project'), ['nests scripts too deeply to be checked']);
    const wrapped = (script, times) => (times ? wrapped(`sh -c ${JSON.stringify(script)}`, times - 1) : script);
    assert.deepEqual(dangersOf(wrapped('git push', 6), '/project'), ['pushes to a remote']);
    assert.deepEqual(dangersOf(wrapped('git status', 6), '/project'), []);
  });

  it('a last line that is mostly spaces', () => {
    assert.equal(judge('`make`. Last line `ok`.', `a${' '.repeat(500_000)}b\n`), 'differs');
  });

  for (const unit of ['\nRun: ', '. ', '\n1. ', '\n=======\n~', '\n> ;']) {
    it(`a step that repeats ${JSON.stringify(unit)}`, () => {
      const { steps } = parsePlan(`- [ ] Run \`npm test\`.${unit.repeat(1500)}`);
      assert.ok(steps[0].actions[0]?.commands[0].text === 'npm test' || steps[0].reading.unread.length > 0);
    });
  }

  for (const [opening, unit] of [
    ['Heading', '\n  - '],
    ['text', '\n more\nmore'],
    ['- item\n  ```', '\n  code\n    code'],
  ]) {
    it(`one block that ${JSON.stringify(unit)} follows or continues without end`, () => {
      assert.match(parsePlan(opening + unit.repeat(100_000)).refusal, /past the limit of 128 KB/);
    });
  }

  it('a step that thousands of tiny fences follow', () => {
    const plan = parsePlan(`- [ ] \`git d${'\n```\n`'.repeat(8000)}iff`);
    assertRanges(plan);
    assert.equal(plan.steps.length, 1);
  });
});
