import assert from 'node:assert/strict';
import { edit, fence } from '../support/plans.mjs';
import { repo } from '../support/repo.mjs';
import { CART, POSTAGE, WEIGHT } from '../support/verified.mjs';

const PLAN = 'docs/plans/postage.md';
const BEFORE = '  return items.reduce((sum, item) => sum + item.price, 0);';
const AFTER = '  return items.reduce((sum, item) => sum + item.price, postage(weight(items)));';

const TEXT = [
  '# Postage',
  `- [ ] **Step 1: Price a parcel**\n\nCreate \`src/postage.js\`:\n\n${fence(POSTAGE.trimEnd(), 'js')}`,
  `- [ ] **Step 2: Weigh the cart**\n\nAdd to \`src/cart.js\`:\n\n${fence(WEIGHT.trimEnd(), 'js')}`,
  `- [ ] **Step 3: Charge it.** Make E1.\n\n${edit('E1', 'src/cart.js', BEFORE, AFTER)}\n`,
].join('\n\n');

const WORK = { 'src/postage.js': POSTAGE, 'src/cart.js': `${CART.replace(BEFORE, AFTER)}\n${WEIGHT}` };

const planned = () =>
  repo({ 'src/cart.js': CART })
    .write({ [PLAN]: TEXT })
    .commit('Plan postage');

function stateOf(tree, path = PLAN) {
  const { exit, plans } = tree.json('check', path);
  return [exit, plans[0].finished];
}

const CARRIED_OUT = [0, 'most of its code has landed'];

describe('a plan that nobody ticked', () => {
  it('is carried out once its code has landed, however the code and the plan move later', () => {
    const tree = planned().write(WORK).commit();
    assert.deepEqual(stateOf(tree), CARRIED_OUT);
    tree.remove('src').write({ 'lib/shop.py': 'def total(): pass\n' }).commit('Rewrite it all');
    assert.deepEqual(stateOf(tree), CARRIED_OUT);
    tree.git('mv', 'docs/plans', 'docs/done');
    assert.deepEqual(stateOf(tree.commit(), 'docs/done/postage.md'), CARRIED_OUT);
  });

  it('is carried out if its new file went into a folder below the planned one', () => {
    const tree = planned().write({ 'src/mail/postage.js': POSTAGE, 'src/cart.js': CART + WEIGHT });
    assert.deepEqual(stateOf(tree.commit()), CARRIED_OUT);
  });

  it('is carried out if it was committed with its work', () => {
    assert.deepEqual(
      stateOf(
        repo({ 'src/cart.js': CART })
          .write({ ...WORK, [PLAN]: TEXT })
          .commit(),
      ),
      CARRIED_OUT,
    );
  });

  it('is carried out if it was moved and changed in one commit', () => {
    const tree = planned().write(WORK).commit().remove('src').remove(PLAN);
    tree.write({ 'docs/done/postage.md': `${TEXT}\nShipped.\n` }).commit();
    assert.deepEqual(stateOf(tree, 'docs/done/postage.md'), CARRIED_OUT);
  });

  it('is carried out if it is a copy of one that was', () => {
    const tree = planned().write(WORK).commit().remove('src').commit();
    tree.write({ 'docs/archive/postage.md': TEXT, 'docs/plans/again.md': `${TEXT}\nOnce more.\n` }).commit();
    assert.deepEqual(stateOf(tree, 'docs/archive/postage.md'), CARRIED_OUT);
    assert.equal(stateOf(tree, 'docs/plans/again.md')[1], undefined);
  });

  it('is carried out if its work came between the date in its name and its commit', () => {
    const tree = repo({ 'src/cart.js': CART });
    const commitOn = (day, ...flags) => {
      tree.git('add', '--all');
      tree.git('commit', '--quiet', '--message=Work', `--date=2025-03-${day}T12:00:00Z`, ...flags);
    };
    commitOn(10, '--amend');
    tree.write(WORK);
    commitOn(12);
    tree.remove('src');
    commitOn(14);
    const finishedIfOf = { '01': undefined, 11: CARRIED_OUT[1], 15: undefined, 20: undefined };
    const pathOf = (day) => `docs/plans/2025-03-${day}-postage.md`;
    for (const day of Object.keys(finishedIfOf)) tree.write({ [pathOf(day)]: TEXT });
    commitOn(20);
    for (const [day, finished] of Object.entries(finishedIfOf))
      assert.equal(stateOf(tree, pathOf(day))[1], finished, day);
  });

  it('still lists its edits and steps once it is carried out', () => {
    const [{ edits, steps }] = planned().write(WORK).commit().json('check', PLAN).plans;
    assert.deepEqual(
      [edits.map(({ path }) => path), steps.length],
      [['src/postage.js', 'src/cart.js', 'src/cart.js'], 3],
    );
  });

  it('stays open, and goes stale, if it was never begun', () => {
    const tree = planned();
    assert.deepEqual(stateOf(tree), [0, undefined]);
    assert.deepEqual(stateOf(tree.replace('src/cart.js', 'item.price', 'item.cost').commit()), [85, undefined]);
  });

  it('stays open with little of its code, or with none of it committed', () => {
    const tree = planned().write({ 'src/postage.js': POSTAGE }).commit();
    assert.equal(stateOf(tree)[1], undefined);
    assert.equal(stateOf(tree.write(WORK))[1], undefined);
  });

  it('is open while all the text that it replaces stands, whatever the history holds', () => {
    const plan = `# Charge\n\n- [ ] Make E1.\n\n${edit('E1', 'src/cart.js', BEFORE, AFTER)}\n`;
    const tree = repo({ 'src/cart.js': CART, [PLAN]: plan })
      .replace('src/cart.js', BEFORE, AFTER)
      .commit();
    assert.deepEqual(stateOf(tree), CARRIED_OUT);
    assert.deepEqual(stateOf(tree.write({ 'src/cart.js': `// Carts\n${CART}` }).commit()), [0, undefined]);
  });

  it('is open again once its work is reverted', () => {
    const tree = planned().write(WORK).commit();
    tree.git('revert', '--no-edit', 'HEAD');
    assert.deepEqual(stateOf(tree), [0, undefined]);
  });
});

describe('a plan that is partly ticked', () => {
  it('stays open while the code of its other steps is absent', () => {
    const ticked = TEXT.replace('[ ]', '[x]').replace('[ ]', '[x]');
    const tree = planned().write({ ...WORK, 'src/cart.js': `${CART}\n${WEIGHT}`, [PLAN]: ticked });
    assert.deepEqual(stateOf(tree.commit()), [0, undefined]);
  });
});
