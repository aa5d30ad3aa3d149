import fc from 'fast-check';

/** The same cases on every run. `PROPERTY_SEED` and `PROPERTY_SCALE` search further. */
export const seeded = (numRuns) => ({
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  numRuns: numRuns * Number(process.env.PROPERTY_SCALE ?? 1),
});

export const joined = (parts, maxLength, separator = '') =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: 'max' }).map((chosen) => chosen.join(separator));

export const PLAN_PARTS = [
  ...[
    '\n',
    '\n',
    '\n\n',
    '\r\n',
    '\r',
    ' ',
    '  ',
    '    ',
    '\t',
    '\u00a0',
    '\ufeff',
    '\u2028',
    '😀',
    '§',
    '\\',
    '`',
    '*',
    '_',
  ],
  ...[
    '- ',
    '1. ',
    '> ',
    '- [ ] ',
    '- [x] ',
    '# ',
    '---',
    '===',
    '```',
    '```',
    '```sh',
    '````',
    '~~~',
    '<!--',
    '-->',
    '| ',
  ],
  ...[
    '**E1.** ',
    'In `a.ts`, the lines',
    'become',
    'Make E1.',
    '**Step 1:** ',
    '## Files',
    'Modify: `a.ts`',
    '## Done when',
  ],
  ...['Run: ', '`npm test`', 'Expected: ', 'fails with `x`', 'all 3 tests pass', '$ ls', 'timeout 5 s', 'a', 'b'],
];

export const planText = joined(PLAN_PARTS, 60);
