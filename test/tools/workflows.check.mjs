// Apart from `npm test`, which needs only Node and git. It fails where there is no `actionlint`.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { CHECKOUT, Tree } from '../support/repo.mjs';

const checkout = new Tree(CHECKOUT);
const documented = [...checkout.read('docs/ci.md').matchAll(/```yaml\n(name: [^]*?)```/g)].map(([, yaml]) => yaml);

describe('the workflows', () => {
  it('pass actionlint, in the docs too', () => {
    assert.ok(documented.length > 0);
    for (const input of [checkout.read('.github/workflows/test.yml'), ...documented]) {
      const { status, stdout } = spawnSync('actionlint', ['-'], { input, encoding: 'utf8' });
      assert.deepEqual([status, stdout], [0, '']);
    }
  });
});
