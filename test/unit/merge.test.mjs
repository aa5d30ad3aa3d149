import assert from 'node:assert/strict';
import { mergeLines } from '../../server/src/core/text/merge.ts';

const lines = (letters) => [...letters].map((letter) => `${letter}\n`).join('');

describe('merging lines', () => {
  for (const [what, base, ours, theirs, merged] of [
    ['changes to lines far apart', 'abcde', 'Abcde', 'abcdE', 'AbcdE'],
    ['changes to neighbours', 'abc', 'Abc', 'aBc', 'ABc'],
    ['the same change on both sides', 'abcd', 'aBcD', 'aBcd', 'aBcD'],
    ['a line added after one that the other side removes', 'abc', 'abxc', 'ac', 'axc'],
    ['two changes to one line', 'abc', 'aXc', 'aYc', undefined],
    ['two additions at one place', 'ac', 'axc', 'ayc', undefined],
    ['an addition among lines that the other side removes', 'abcd', 'abxcd', 'ad', undefined],
  ])
    it(`${merged ? 'takes' : 'refuses'} ${what}`, () =>
      assert.equal(mergeLines(lines(base), lines(ours), lines(theirs)), merged && lines(merged)));

  it('keeps line ends, and never joins two lines', () => {
    assert.equal(mergeLines('a\r\nb\nc', 'A\r\nb\nc', 'a\r\nb\nC'), 'A\r\nb\nC');
    assert.equal(mergeLines('a\nb\n', 'a\nb\nc\n', 'a\nb'), undefined);
  });
});
