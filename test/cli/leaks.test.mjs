import assert from 'node:assert/strict';
import { statSync, symlinkSync } from 'node:fs';
import { repo } from '../support/repo.mjs';
import { edit, PLAN, sh, task } from '../support/plans.mjs';

const PASSWORD = 'very-private';
const settings = (host, password) => `HOST=${host}\nPASSWORD=${password}\nPORT=5432`;
const staleEdit = (path) => task({ edits: [edit('E1', path, settings('a', 'changeme'), settings('b', 'changeme'))] });
const withSettings = (files) =>
  repo({ '.gitignore': 'db.conf\n', 'db.conf': `${settings('a', PASSWORD)}\n`, ...files });

describe('the text of an ignored file', () => {
  it('is not quoted to explain a stale edit, even through a link', () => {
    const quotes = (tree) =>
      [
        ['check', '--json'],
        ['check', '--format=github'],
        ['check', '--format=sarif'],
        ['run', '--json'],
      ].map(([command, flag]) => {
        const { stdout } = tree.cli(command, PLAN, flag);
        assert.match(stdout, /The nearest text, at line 1/);
        return stdout.includes(PASSWORD);
      });
    assert.deepEqual(quotes(withSettings({ '.gitignore': '', [PLAN]: staleEdit('db.conf') })), [
      true,
      true,
      true,
      true,
    ]);
    assert.deepEqual(quotes(withSettings({ [PLAN]: staleEdit('db.conf') })), [false, false, false, false]);
    const linked = withSettings({ [PLAN]: staleEdit('link.conf') });
    symlinkSync('db.conf', linked.path('link.conf'));
    assert.deepEqual(quotes(linked), [false, false, false, false]);
    assert.doesNotMatch(linked.cli('draft').stdout, new RegExp(PASSWORD));
  });

  it('is kept out of the report of a command that prints it', () => {
    const tree = withSettings({ [PLAN]: task({ steps: ['`cat db.conf` prints `HOST=b`.'] }) });
    const answer = tree.json('run', PLAN);
    assert.match(answer.report, /may quote db\.conf/);
    assert.doesNotMatch(JSON.stringify(answer), new RegExp(PASSWORD));
  });
});

describe('a secret', () => {
  const RECORD = `.git/planstep/progress/${encodeURIComponent(PLAN)}.json`;

  it('from the environment is masked in what is stored, unless the plan itself expects that text', () => {
    const steps = ['`sh env.sh` prints `postgres`.', 'Decide on a name.'];
    const tree = repo({ 'env.sh': 'echo $DB_PASSWORD; echo $API_TOKEN', [PLAN]: task({ steps }) });
    Object.assign(tree.env, { DB_PASSWORD: 'postgres', API_TOKEN: PASSWORD });
    tree.json('run', PLAN);
    assert.equal(tree.json('run', PLAN, '--confirm', '--note', `named ${PASSWORD}`).exit, 0);
    assert.match(tree.read(RECORD), /postgres\\n\*\*\*.*named \*\*\*/);
    assert.equal(statSync(tree.path(RECORD)).mode & 0o077, 0);
  });

  it('is masked when a step exports it, or a program loads it from an ignored .env', () => {
    const tree = repo({
      '.gitignore': '.env\ntoken\n',
      '.env': 'DB_PASSWORD="from-the-file"\nHOST=localhost\n',
      token: PASSWORD,
      'env.sh': '. ./.env; echo $API_TOKEN $DB_PASSWORD $HOST',
      [PLAN]: task({ steps: [sh('export API_TOKEN=$(sh -c "cat token")'), sh('sh env.sh')] }),
    });
    tree.json('run', PLAN);
    assert.match(tree.read(RECORD), /\*\*\* \*\*\* localhost/);
  });
});
