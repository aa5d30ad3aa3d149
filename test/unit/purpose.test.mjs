import assert from 'node:assert/strict';
import { onlySetsUp, travelOf } from '../../server/src/core/shell/folders.ts';
import { purposeOf } from '../../server/src/core/shell/purpose.ts';

const PURPOSES = {
  reads: ['git status --short', 'grep -rn TODO src | wc -l', 'cat a.txt 2>/dev/null', 'node --version'],
  formats: ['cargo fmt --all', 'npx prettier --write .', 'npm run format', 'gofmt -w .'],
  checks: [
    'npm test',
    'pnpm --filter web test:unit',
    'uv run pytest -q',
    'python -m pytest tests/a.py',
    'node --test',
    'sh test.sh',
    './scripts/run-tests.sh',
    'make gate',
    'cargo fmt --check',
    'cd api && go vet ./...',
    'python manage.py test',
  ],
  writes: ['cp a b', 'echo x >> a.txt', 'sed -i s/a/b/ a.txt', 'mkdir -p out && npm test'],
  other: [
    'npm ci',
    'sh migrate.sh',
    'npm run db:migrate:test',
    './deploy-test.sh',
    'make test deploy',
    'npm test && git push',
    'python manage.py migrate',
    'cargo run -- test',
    'echo "$(curl example.invalid)"',
    'find . -name "*.tmp" -delete',
    'node -e "test()"',
  ],
};

describe('what a command is for', () => {
  for (const [purpose, commands] of Object.entries(PURPOSES))
    it(purpose, () =>
      assert.deepEqual(
        commands.filter((command) => purposeOf(command) !== purpose),
        [],
      ),
    );
});

describe('where a command goes', () => {
  const outside = (script, start = '') => travelOf(script, start, '/work/shop').outside;

  it('is outside by an absolute path, the home folder or too many ..', () => {
    assert.deepEqual(
      ['cd /srv/app', 'cd ~/shop', 'cd "$HOME"', 'cd', 'cd api && cd ../..', 'git -C ../other status'].flatMap((one) =>
        outside(one),
      ),
      ['/srv/app', '~/shop', '$HOME', '~', '../..', '../other'],
    );
  });

  it('is inside by any path that ends up in the root', () => {
    const scripts = ['cd /work/shop/api', 'cd ../shop', 'cd api && cd -', 'cd "$(git rev-parse --show-toplevel)"'];
    assert.deepEqual([...scripts.flatMap((one) => outside(one)), ...outside('cd ..', 'api')], []);
  });

  it('holds for later commands only if it does nothing else', () => {
    const scripts = ['cd api', 'export A=$(date)\ncd api', 'cd api && make', '(cd api)', 'export A=1; echo $A'];
    assert.deepEqual(scripts.map(onlySetsUp), [true, true, false, false, false]);
  });
});
