// A plan with tests and code, and branches that carry it out well or badly.
import { fence } from './plans.mjs';
import { repo } from './repo.mjs';

export const PLAN = 'docs/plans/postage.md';

export const CART = 'function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n';

export const TESTS = `const assert = require('node:assert');
const { test } = require('node:test');
const { postage } = require('../src/postage.js');

test('a letter goes for one stamp', () => {
  assert.equal(postage(20), 85);
});

test('each further 100 g costs more', () => {
  const heavy = postage(350);
  assert.equal(heavy, 235);
});
`;

export const POSTAGE = `function postage(grams) {
  const extra = Math.ceil(Math.max(0, grams - 50) / 100);
  return 85 + extra * 50;
}
module.exports = { postage };
`;

export const WEIGHT = `function weight(items) {
  const goods = items.map((item) => item.grams ?? 0);
  return goods.reduce((soFar, grams) => soFar + grams, PACKAGING);
}
`;

const block = (code) => fence(code.trimEnd(), 'js');

/** `marks` has one character for each of its five boxes. */
export const planWith = (marks) => `# Postage

### Task 1: Postage

**Files:**
- Create: \`src/postage.js\`
- Modify: \`src/cart.js\`
- Test: \`test/postage.test.js\`

- [${marks[0]}] **Step 1: Write the tests**

Create \`test/postage.test.js\`:

${block(TESTS)}

- [${marks[1]}] **Step 2: Price a parcel**

Create \`src/postage.js\`:

${block(POSTAGE)}

- [${marks[2]}] **Step 3: Weigh the cart**

Add to \`src/cart.js\`:

${block(WEIGHT)}

- [${marks[3]}] **Step 4: Run the tests**

Run: \`node --test test/postage.test.js\`
Expected: PASS

- [${marks[4]}] **Step 5: Commit**

${fence('feat(cart): price the postage of a parcel by its weight')}
`;

export const WORK = { 'test/postage.test.js': TESTS, 'src/postage.js': POSTAGE, 'src/cart.js': `${CART}\n${WEIGHT}` };

export const planned = (files = {}) => repo({ 'src/cart.js': CART, [PLAN]: planWith('     '), ...files });

/** A branch on which someone wrote these files and set the boxes. */
export function branch(files, marks = 'xxxxx', tree = planned()) {
  tree.git('switch', '--quiet', '--create', 'postage');
  return tree.write({ [PLAN]: planWith(marks), ...files }).commit('Add postage');
}

/** The answer of `verify` on its first plan. `codes` are those of errors and warnings. */
export function verified(tree, ...args) {
  const answer = tree.json('verify', ...args);
  const [plan = { edits: [], steps: [], diagnostics: [] }] = answer.plans ?? [];
  return {
    ...answer,
    ...plan,
    landed: plan.edits.map((edit) => edit.landed),
    work: plan.steps.map((step) => step.work),
    codes: plan.diagnostics.filter(({ severity }) => severity !== 'information').map(({ code }) => code),
  };
}
