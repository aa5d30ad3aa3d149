import assert from 'node:assert/strict';
import { masked, MaskedStream, secretsIn } from '../../server/src/core/text/mask.ts';

describe('secrets', () => {
  it('are the values of variables that are named so, and passwords in addresses', () => {
    const env = {
      SHOP_API_TOKEN: 'token-value',
      PGPASSWORD: 'pg-value',
      AWS_SECRET_ACCESS_KEY: 'aws-value',
      npm_config__authToken: 'npm-value',
      SIGNING_KEY: 'first line\n  second line',
      DATABASE_URL: 'postgres://shop:url-value@db/shop',
      MAX_TOKENS: '1000000',
      TOKEN_FILE: '/run/token',
      GIT_CONFIG_KEY_0: 'core.editor',
      SSH_AUTH_SOCK: '/run/agent',
      USE_TOKEN: 'true',
      PWD: '/home/shop',
    };
    const wanted = ['aws-value', 'first line', 'npm-value', 'pg-value', 'second line', 'token-value', 'url-value'];
    assert.deepEqual(secretsIn(env).sort(), wanted);
  });

  it('are masked wherever the output is cut into pieces', () => {
    const secrets = secretsIn({ A_TOKEN: 'abc.abc', B_TOKEN: 'abc.abc-more' });
    const text = 'a abc.abc ab\nabc.abc-more abc.abcabc.abc abc';
    assert.equal(masked(text, secrets), 'a *** ab\n*** ****** abc');
    for (let size = 1; size <= text.length; size++) {
      const stream = new MaskedStream(secrets);
      const pieces = text.match(new RegExp(`[^]{1,${size}}`, 'g')).map((piece) => stream.write(piece));
      assert.equal(pieces.join('') + stream.end(), masked(text, secrets), `pieces of ${size}`);
    }
  });
});
