import assert from 'node:assert/strict';
import { CHECKOUT, folder, repo, Tree } from '../support/repo.mjs';
import { edit, sh, task } from '../support/plans.mjs';

const PAGES = ['skills/planstep/SKILL.md', 'docs/agents.md', 'docs/authors.md', 'docs/ci.md', '.pre-commit-hooks.yaml'];

const asSpan = (line) => `\`${line}\``;

/** Each `planstep` command line in a code span or a YAML value, as the command and then each flag with it. */
const usesIn = (text) =>
  [...text.matchAll(/(?:`|(?:run|entry): )planstep ([a-z][a-z-]*)([^`\n]*)/gm)].flatMap(([, name, rest]) => [
    name,
    ...(rest.match(/--[a-zA-Z-]+/g) ?? []).map((flag) => `${name} ${flag}`),
  ]);

describe('the catalogue and the guide', () => {
  let listed, guide, lines;
  before(() => {
    const { commands } = JSON.parse(folder().cli('help-json').stdout);
    listed = commands.flatMap(({ name, flags }) => [name, ...flags.map((flag) => `${name} ${flag.name}`)]);
    guide = JSON.parse(folder().cli('guide').stdout);
    lines = guide.examples.flatMap((example) => example.do);
  });

  it('list everything that is taught, there or in the docs', () => {
    const checkout = new Tree(CHECKOUT);
    const texts = [
      ...lines.map(asSpan),
      ...guide.loop,
      ...guide.gotchas,
      ...PAGES.map((page) => checkout.read(page).replace(/(?<=^```sh\n[^`]*)^planstep .*/gm, asSpan)),
    ];
    assert.deepEqual(
      texts.flatMap(usesIn).filter((use) => !listed.includes(use)),
      [],
    );
  });

  it('teach every command and flag that is listed, by example', () => {
    const taught = lines.map(asSpan).flatMap(usesIn);
    assert.deepEqual(
      listed.filter((use) => !taught.includes(use) && !/--(?:json|root)$/.test(use)),
      [],
    );
  });

  it('teach only lines that run', () => {
    const edits = [edit('E1', 'src/a.txt', 'one', '1'), edit('E2', 'src/a.txt', 'two', '2')];
    const steps = [
      'Make E1 and E2.',
      'Run the gate: `sh gate.sh`.',
      sh('true'),
      sh('echo four'),
      '`true` succeeds.\n\n> ```sh\n> echo asked\n> ```',
    ];
    const tree = repo({
      'src/a.txt': 'one\ntwo\n',
      'gate.sh': '',
      'package.json': '{"scripts":{"test":"true"}}',
      'docs/plans/M1/02-retry.md': task({ edits, steps }),
    });
    tree.write({ 'src/b.txt': 'draft me\n' });
    // The servers wait for a client, and have tests of their own.
    for (const line of new Set(lines.filter((one) => !/^planstep (?:lsp|mcp)/.test(one)))) {
      const words = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
      const { exit, stderr } = tree.copy().cli(...words.slice(1));
      assert.equal(exit, 0, `${line}\n${stderr}`);
    }
  });
});

describe('bad arguments', () => {
  it('are 80, with the command that helps', () => {
    const help = (...args) => folder().json(...args).error;
    assert.deepEqual(help('chekc').suggestions, ['planstep check', 'planstep --help']);
    assert.deepEqual(help('run').suggestions, ['planstep run --help']);
    assert.deepEqual([help('tick', 'a', '1', 'extra').code, help('check', '--root', 'nope').code], [80, 80]);
  });
});
