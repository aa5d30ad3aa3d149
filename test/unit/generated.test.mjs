import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { GENERATED, render } from '../../scripts/generate.mjs';

describe('generated files', () => {
  for (const path of Object.keys(GENERATED)) {
    it(`${path} is up to date`, async () => {
      const text = readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
      assert.equal(text, await render(path), `${path} is out of date. Run \`npm run generate\`.`);
    });
  }
});
