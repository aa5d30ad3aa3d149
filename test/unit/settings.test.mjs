import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { parseSettings } from '../../server/src/core/settings.ts';

const schema = JSON.parse(readFileSync(new URL('../../schemas/planstep.schema.json', import.meta.url), 'utf8'));
const fitsSchema = new Ajv().compile(schema);

const WRONG = [
  [{ timout: 5 }, /"timout" is not a setting \(the nearest is "timeout"\)/],
  [{ timeout: '5' }, /"timeout" is "5", but must be a number above 0/],
  [{ timeout: 0 }, /"timeout" is 0/],
  [{ maxLines: 1.5 }, /"maxLines" is 1.5, but must be a whole number/],
  [{ gate: ' ' }, /"gate" is " ", but must be a command/],
  [{ plans: 'docs' }, /"plans" is "docs", but must be a list/],
  [{ plans: [''] }, /"plans"/],
  [{ disable: ['count-summ'] }, /the nearest is "count-sum"/],
  [{ disable: ['plan-limit'] }, /has no "plan-limit" to turn off/],
  [{ gate: null, setup: 1 }, /"gate" is null.*"setup" is 1/],
  [[], /must hold a JSON object/],
];

describe('settings', () => {
  it('takes every key, as the schema does', () => {
    const values = {
      plans: ['work/*.md'],
      gate: 'make',
      timeout: 0.5,
      setup: 'npm ci',
      disable: ['count-sum'],
      maxLines: 9,
    };
    assert.deepEqual(parseSettings(JSON.stringify({ $schema: 'x', ...values })), values);
    assert.ok(fitsSchema({ $schema: 'x', ...values }));
  });

  for (const [values, message] of WRONG) {
    it(`names what is wrong with ${JSON.stringify(values)}, which the schema refuses too`, () => {
      assert.throws(() => parseSettings(JSON.stringify(values)), { type: 'usage', message });
      assert.equal(fitsSchema(values), false);
    });
  }

  it('names the file when it is not JSON', () => {
    assert.throws(() => parseSettings('{,}'), /planstep\.json is not valid JSON/);
  });
});
