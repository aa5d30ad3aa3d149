import assert from 'node:assert/strict';
import { closeEditors, editorIn } from '../support/lsp.mjs';
import { edit, PLAN, sh, task } from '../support/plans.mjs';
import { folder } from '../support/repo.mjs';

const TRICK = '[click](command:evil) <img src=x>';
const plan = task({
  head: 'See `src/a.js:2`, `src/absent.js` and `src/ot`.',
  edits: [edit('E1', 'src/a.js', 'retry()', 'retry(3)'), edit('E2', 'src/a.js', 'stop(now)', 'halt()')],
  steps: ['Make E1 then E2.', `\`node check.js\` prints \`${TRICK}\`.`, `Greet.${sh('echo "\x1b[2J\u202e" ```')}`],
});

describe('reading a plan over LSP', () => {
  let editor;
  before(async () => {
    const files = {
      [PLAN]: plan,
      'src/a.js': 'start()\nretry()\nstop(later)\n',
      'src/other.js': '',
      'notes.md': '# Hi',
    };
    editor = await editorIn(folder(files), [PLAN, 'notes.md']);
  });
  after(closeEditors);

  const places = (locations) => locations.map(({ uri, range }) => [uri, range.start.line]);

  it('links the paths that exist, with their line hints', async () => {
    const links = await editor.feature('documentLink', PLAN);
    const target = editor.uri('src/a.js');
    assert.deepEqual(
      links.map((link) => link.target),
      [`${target}#L2`, target, target],
    );
    assert.match(editor.text(PLAN, links[0].range), /src\/a\.js/);
  });

  it('goes from a before block to its match, or to the nearest text', async () => {
    assert.deepEqual(places(await editor.feature('definition', PLAN, 'retry')), [[editor.uri('src/a.js'), 1]]);
    assert.deepEqual(places(await editor.feature('definition', PLAN, 'stop')), [[editor.uri('src/a.js'), 2]]);
  });

  it('goes from an id in a step to its edit', async () => {
    const found = await editor.feature('definition', PLAN, 'then E');
    assert.deepEqual(places(found), [[editor.uri(PLAN), editor.rangeOf(PLAN, '**E2').start.line]]);
  });

  it('outlines the edits and steps', async () => {
    const symbols = await editor.feature('documentSymbol', PLAN);
    assert.deepEqual(
      symbols.map(({ name, detail }) => `${name} (${detail})`),
      ['E1 (src/a.js: ready)', 'E2 (src/a.js: missing)', '1. Work (todo)', '2. Work (todo)', '3. Work (todo)'],
    );
  });

  it('shows on hover how a step was read, with its text as text', async () => {
    const { value } = (await editor.feature('hover', PLAN, 'node check')).contents;
    assert.match(value, /node check\.js[^]*Expects: prints/);
    assert.doesNotMatch(value, /(?<!\\)\]\(command:|(?<!\\)<img/);
  });

  it('shows control characters in a command escaped, in a fence that it cannot close', async () => {
    const { value } = (await editor.feature('hover', PLAN, 'echo')).contents;
    assert.ok(!value.includes('\x1b') && !value.includes('\u202e'), value);
    assert.match(value, /^````sh$/m);
  });

  it('has no hover outside the steps', async () => {
    assert.equal(await editor.feature('hover', PLAN, 'retry'), null);
  });

  it('completes paths in a code span and ids in a step', async () => {
    const labels = async (words) => (await editor.feature('completion', PLAN, words)).items.map(({ label }) => label);
    assert.deepEqual(await labels('`src/ot'), ['src/other.js']);
    assert.deepEqual(await labels('Make E'), ['E1', 'E2']);
    assert.deepEqual(await labels('See'), []);
  });

  it('gives a plain client only the lenses that it can act on', async () => {
    const lenses = (await editor.feature('codeLens', PLAN)).map(({ command }) => command);
    assert.deepEqual(
      lenses.map(({ title }) => title),
      ['Apply All Edits', '0 of 3 steps; 2 edits checked, 0 could not be', 'E1: ready', 'Apply', 'E2: missing'],
    );
    const known = ['', ...editor.offered.executeCommandProvider.commands];
    assert.ok(lenses.every(({ command }) => known.includes(command)));
  });

  it('has nothing to say about other markdown, or a document that is no file', async () => {
    for (const name of ['codeLens', 'documentLink', 'documentSymbol']) {
      assert.equal(await editor.feature(name, 'notes.md'), null);
      assert.equal(await editor.request(`textDocument/${name}`, { textDocument: { uri: 'untitled:plan.md' } }), null);
    }
  });
});
