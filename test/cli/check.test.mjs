import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { folder, repo, Tree } from '../support/repo.mjs';
import { edit, fence, PLAN, SECOND, sh, task } from '../support/plans.mjs';

const STALE = task({ edits: [edit('E1', 'a.txt', 'gone', 'new')] });
const paths = ({ plans }) => plans.map(({ path }) => path);

describe('check', () => {
  it('reports every problem in one pass, writes nothing, and lets each be turned off', () => {
    const edits = [edit('E1', 'a.txt', 'gone', 'new'), edit('E2', 'a.txt', 'go()', 'x')];
    const tree = repo({ 'a.txt': 'go()\ngo()\n', [PLAN]: task({ edits, steps: ['Make E1.'] }) });
    const verdict = ({ exit, plans } = tree.json('check')) => [exit, ...plans[0].diagnostics.map(({ code }) => code)];
    assert.deepEqual(verdict(), [85, 'before-missing', 'edit-unused', 'before-ambiguous']);
    assert.deepEqual([tree.git('status', '--short'), tree.has('.git/planstep')], ['', false]);
    tree.write({ 'planstep.json': '{ "disable": ["before-missing", "before-ambiguous"] }' });
    assert.deepEqual(verdict(), [0, 'edit-unused']);
  });

  it('shows a person the place, from the current folder', () => {
    const tree = repo({ 'a.txt': 'old\n', [PLAN]: STALE });
    const { stdout, stderr } = new Tree(tree.path('plans')).cli('check');
    assert.match(stdout, /^01-first\.md:9:1 error E1: .*\[before-missing\]\n.*```\n.*10 │ gone\n/);
    assert.match(stdout, /\n1 plan: 1 edit checked, 0 could not be; 1 error, 0 warnings\.\n$/);
    assert.equal(stderr, `try: planstep mend ${PLAN}\n`);
  });

  it('finds plans by shape and by glob, in numeric order, and reads any file that is named', () => {
    const notes = `- [ ] Tidy up\n\n${fence('make', 'sh')}\n`;
    const plans = { 'work/10-b.md': task(), 'work/9-a.md': task(), 'plans/README.md': notes, 'notes/x.md': notes };
    const tree = repo(plans);
    assert.deepEqual(paths(tree.json('check')), ['work/9-a.md', 'work/10-b.md']);
    assert.deepEqual(paths(tree.json('check', 'plans/README.md')), ['plans/README.md']);
    tree.write({ 'planstep.json': '{ "plans": ["notes/*.md", "!work/**"] }' });
    assert.deepEqual(paths(tree.json('check')), ['notes/x.md']);
  });

  it('chains numbered tasks, and not dated ones', () => {
    const [first, second] = [
      task({ edits: [edit('E1', 'a.txt', 'one', 'two')] }),
      task({ edits: [edit('E1', 'a.txt', 'two', 'three')] }),
    ];
    const tree = repo({
      'a.txt': 'one\n',
      [PLAN]: first,
      [SECOND]: second,
      'old/2026-01-01-a.md': first,
      'old/2026-01-02-b.md': second,
    });
    assert.deepEqual([tree.editStates(SECOND), tree.editStates('old/2026-01-02-b.md')], [['waiting'], ['missing']]);
  });
});

describe('a wrong setting', () => {
  it('is 80 before any work', () => {
    const tree = repo({ [PLAN]: task({ steps: [sh('touch ran')] }), 'planstep.json': '{ "timout": 5 }' });
    for (const command of ['check', 'apply', 'run']) {
      const { code, message } = tree.json(command, PLAN).error;
      assert.deepEqual([code, message], [80, 'planstep.json: "timout" is not a setting (the nearest is "timeout").']);
    }
  });

  it('is not passed over because the file is not text', () => {
    assert.match(folder({ 'planstep.json': '{\0}' }).json('status').error.message, /^planstep\.json /);
  });
});

describe('check for CI', () => {
  const ODD = 'plans/01-a, b.md';
  let tree;
  before(() => (tree = repo({ 'pkg/a.txt': 'gone\ngone\n', [`pkg/${ODD}`]: STALE })));

  it('prints GitHub annotations, with paths from the top of the repository', () => {
    const { exit, stdout } = tree.cli('check', '--root', 'pkg', '--format', 'github');
    assert.equal(exit, 85);
    assert.match(
      stdout,
      /^::error file=pkg\/plans\/01-a%2C b\.md,line=9,endLine=9,col=1,title=planstep before-ambiguous::E1: .*\n$/,
    );
  });

  it('prints SARIF whose results name their rule, place and matches', () => {
    const { version, runs } = JSON.parse(tree.cli('check', '--root', 'pkg', '--format', 'sarif').stdout);
    const [{ ruleId, ruleIndex, level, locations, relatedLocations }] = runs[0].results;
    const place = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;
    assert.deepEqual(
      [version, level, ruleId, runs[0].tool.driver.rules[ruleIndex].id],
      ['2.1.0', 'error', 'before-ambiguous', ruleId],
    );
    assert.deepEqual([...locations, ...relatedLocations].map(place), [
      'pkg/plans/01-a%2C%20b.md:9',
      'pkg/a.txt:1',
      'pkg/a.txt:2',
    ]);
  });

  it('prints SARIF that is valid against the schema, also when a setting is wrong', () => {
    const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
    const log = JSON.parse(tree.cli('check', '--root', 'pkg', '--format', 'sarif').stdout);
    assert.ok(validate(log), JSON.stringify(validate.errors));
    assert.equal(validate({ ...log, version: '1' }), false);
    assert.ok(log.runs[0].tool.driver.rules.every(({ fullDescription }) => fullDescription.text));

    const { exit, stdout } = repo({ 'planstep.json': '{ "gate": 1 }' }).cli('check', '--format', 'sarif');
    assert.ok(validate(JSON.parse(stdout)), JSON.stringify(validate.errors));
    const [{ executionSuccessful, toolExecutionNotifications }] = JSON.parse(stdout).runs[0].invocations;
    assert.deepEqual([exit, executionSuccessful], [80, false]);
    assert.match(toolExecutionNotifications[0].message.text, /gate/);
  });

  it('annotates no more than GitHub shows, some for each plan, and counts the rest', () => {
    const stale = (count) =>
      task({ edits: Array.from({ length: count }, (_, at) => edit(`E${at + 1}`, 'a.txt', `gone ${at}`, 'new')) });
    const crowded = repo({ 'a.txt': 'old\n', 'plans/a.md': stale(12), 'plans/b.md': stale(1) });
    const lines = crowded.cli('check', '--format', 'github').stdout.trim().split('\n');
    const errors = lines.filter((line) => line.startsWith('::error'));
    assert.equal(errors.length, 10);
    assert.match(errors[1], /file=plans\/b\.md/);
    assert.match(lines.at(-1), /^::notice .*: 3 more errors\./);
  });

  it('refuses two formats at once', () => assert.equal(tree.json('check', '--format', 'sarif').exit, 80));
});
