// npm run fuzz -- [SECONDS] [SEED]
// Feeds mutated plans, steps, scripts and runner output to their readers. A find is a throw, a wrong range, a
// count that depends on how output is split, or a slow input. Each is cut down and saved for use as a test.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { createContext, Script } from 'node:vm';
import { dangersOf } from '../server/src/core/shell/danger.ts';
import { effectsOf } from '../server/src/core/shell/effects.ts';
import { strictScript } from '../server/src/core/shell/strict.ts';
import { judgeExit, judgeRun } from '../server/src/core/expect/judge.ts';
import { Observer } from '../server/src/core/expect/observer.ts';
import { judge } from '../test/support/reliability-memory.mjs';
import { assertRanges } from '../test/support/reliability-ranges.mjs';
import { randomFrom } from '../test/support/reliability.mjs';

const [seconds = 60, seed = Date.now() % 1e9] = process.argv.slice(2).map(Number);
const PUMPED_LENGTH = 48_000;
const SLOW_MS = 500;
const HANG_MS = 4000;

const random = randomFrom(seed);
const below = (limit) => Math.floor(random() * limit);
const pick = (items) => items[below(items.length)];

function textsIn(folder, ending) {
  const root = fileURLToPath(new URL(`../${folder}`, import.meta.url));
  const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(ending));
  return names.sort().map((name) => readFileSync(path.join(root, name), 'utf8'));
}

const PLANS = textsIn('examples/receipt/docs/plans', '.md');
const OUTPUTS = textsIn('test/fixtures/runners', '.txt');
const MARKS = [
  ...'`*_>#-+|[]()<{}"\'\\/.,:;=$&!~§ \t\n\r\0\u00a0\ufeff\u2028😀\ud800…1a',
  ...['\n\n', '\n```\n', '\n```sh\n', '\n```diff\n', '\n~~~\n', '\n````md\n', '\n- [ ] ', '\n  - ', '\n1. ', '\n> '],
  ...['\n# ', '\n## Files\n', '\n## Done when\n', '\n---\n', '<!--', '-->', '**', '...', 'a/b.ts', '`a.ts`', '    '],
  ...['\n<<<<<<< SEARCH\n', '\n=======\n', '\n>>>>>>> REPLACE\n', '\n@@ -1 +1 @@\n', '\n--- a/a.ts\n', '\n// before\n'],
  ...['\nbecome\n', '\nFile: ', '\n**Step 1:** ', '\nRun: ', '\nExpected: ', '\n$ ', '\x1b[31m', '\x1b]', '9999999999'],
];
const PHRASES =
  `\`npm test\`|\`cargo test -p a\`|\`git diff --stat\`|\`grep -c x a.ts\`|\`a.ts\`|\`ok\`|"not found"|\`(\`|\`a ... b\`
|Run|fails with|does not compile|exits 3|prints|prints nothing|the last line is|no warning|no errors|all 12 tests pass|3 in
|Test count **7** (4 before, plus 3)|lists only|timeout 30 s|10 minutes|because|after L1 and before B1|Make E1 to E3|then|and
|,|.|;|:|(|)|Expected: FAIL|Expected: PASS|do not run|must|not|except|1,517|twenty|passed|failed|skipped|the gate|commit|\n`
    .split('|')
    .map((phrase) => phrase.replace(/(?<=.)\n$/, ''));
const SHELL_WORDS =
  `a;|;&&;||;&;(;);{;};$(;\`;";';<<E;\nE\n;\n;>;2>&1;#;\\;if;then;fi;for;do;done;case;esac;head;$?;cp;cd;rm -r;git;sh -c;eval;env;x=1`.split(
    ';',
  );

const phrases = (words, most) => Array.from({ length: 1 + below(most) }, () => pick(words)).join(' ');

function mutate(text, donors) {
  let result = text;
  for (let left = below(8); left > 0; left--) {
    const [at, donor] = [below(result.length + 1), pick(donors)];
    const from = below(donor.length);
    const added = pick([pick(MARKS), pick(MARKS) + pick(MARKS), donor.slice(from, from + below(200)), '']);
    result = result.slice(0, at) + added + result.slice(at + pick([0, 0, 1, below(100)]));
  }
  return result;
}

/** An input is `head + unit × times + tail`: a long repeat shows work that grows faster than its input. */
function pumped(text) {
  if (random() > 0.02) return { head: text, unit: '', times: 0, tail: '' };
  const at = below(text.length);
  const unit =
    pick([pick(MARKS), pick(MARKS) + pick(MARKS), text.slice(at, at + 1 + below(pick([4, 30, 200])))]) || ' ';
  return { head: text.slice(0, at), unit, times: Math.ceil(PUMPED_LENGTH / unit.length), tail: text.slice(at) };
}

function observe(command, checks, output, chunkSize) {
  const observer = new Observer(
    command,
    checks.flatMap(({ text }) => text ?? []),
    true,
  );
  for (let at = 0; at < output.length; at += chunkSize) observer.write(output.slice(at, at + chunkSize));
  return observer.finish(1);
}

function readPlan(text) {
  const { plan, findings } = judge(text, { 'a.ts': 'a\nb\n', 'src/totals.js': 'export function subtotal(order) {\n' });
  assertRanges(plan);
  for (const { code, span } of findings)
    assert.ok(span.start >= 0 && span.start <= span.end && span.end <= plan.text.length, `the range of ${code}`);
  return plan;
}

function readStep(text) {
  const actions = readPlan(`- [ ] ${text}`).steps.flatMap((step) => step.actions);
  for (const run of actions.filter(({ kind }) => kind === 'run').slice(0, 3)) {
    const seen = observe(run.commands[0].text, run.expectations, OUTPUTS[text.length % OUTPUTS.length], Infinity);
    judgeExit(run, run.commands[0], seen);
    judgeRun(run, [seen]);
  }
}

const CHECKS = [
  { kind: 'prints', text: '3 ... passed', where: 'anywhere' },
  { kind: 'edge-line', edge: 'last', text: 'ok', isPart: true },
  { kind: 'no-noise', of: 'error' },
  { kind: 'no-noise', of: 'warning' },
  { kind: 'line-count', count: 3 },
  { kind: 'test-count', of: 'passed', count: 3 },
  { kind: 'passes' },
];

function readOutput(text) {
  const [whole, split] = [Infinity, 37].map((size) => observe('test', CHECKS, text, size));
  judgeRun({ commands: [{ text: 'test' }], expectations: CHECKS }, [whole]);
  assert.deepEqual(split.tests, whole.tests, 'counts do not depend on chunks');
  for (const { passed, failed, skipped } of whole.tests ? [whole.tests, ...whole.tests.targets.values()] : [])
    assert.ok(Math.min(passed, failed, skipped) >= 0, 'a count');
}

const READERS = [
  { name: 'plan', read: readPlan, draw: () => mutate(pick([pick(PLANS), phrases(MARKS, 40), '']), PLANS) },
  { name: 'step', read: readStep, draw: () => mutate(`${pick(PHRASES.slice(0, 4))} ${phrases(PHRASES, 14)}`, PLANS) },
  { name: 'output', read: readOutput, draw: () => mutate(pick(OUTPUTS), OUTPUTS) },
  {
    name: 'script',
    read: (text) => [strictScript(text), dangersOf(text, '/project'), effectsOf(text)],
    draw: () => mutate(phrases(SHELL_WORDS, 20), SHELL_WORDS),
  },
];

// Only `vm` can interrupt a regular expression that does not end.
const [sandbox, call] = [createContext({}), new Script('attempt()')];

/** What is wrong with how an input is read, if anything. Time is processor time, which a busy machine sways less. */
function faultOf(reader, { head, unit, times, tail }) {
  sandbox.attempt = () => reader.read(head + unit.repeat(times) + tail);
  const before = process.cpuUsage();
  try {
    call.runInContext(sandbox, { timeout: HANG_MS });
  } catch (error) {
    if (error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') return error.message.split('\n')[0].replace(/\d+/g, 'N');
  }
  return process.cpuUsage(before).user / 1000 > SLOW_MS ? 'slow' : undefined;
}

function shrunk(reader, input, fault) {
  if (input.times > 0) return input;
  let { head } = input;
  for (let size = head.length >> 1; size > 0; size >>= 1) {
    for (let at = 0; at < head.length;) {
      const shorter = head.slice(0, at) + head.slice(at + size);
      if (faultOf(reader, { ...input, head: shorter }) === fault) head = shorter;
      else at += size;
    }
  }
  return { ...input, head };
}

const finds = new Set();
const runs = Object.fromEntries(READERS.map(({ name }) => [name, 0]));
let folder;
for (const end = Date.now() + seconds * 1000; Date.now() < end;) {
  const reader = pick(READERS);
  const input = pumped(reader.draw());
  const fault = faultOf(reader, input);
  runs[reader.name]++;
  const key = `${reader.name}: ${fault}${fault === 'slow' ? ` on ${JSON.stringify(input.unit)}` : ''}`;
  if (!fault || finds.has(key)) continue;
  folder ??= mkdtempSync(path.join(tmpdir(), 'planstep-fuzz-'));
  const file = path.join(folder, `${finds.add(key).size}.json`);
  writeFileSync(file, JSON.stringify({ reader: reader.name, fault, ...shrunk(reader, input, fault) }));
  console.log(`${key}\n  ${file}`);
}
console.log(`seed ${seed}, ${seconds} s, inputs ${JSON.stringify(runs)}, finds ${finds.size}`);
process.exitCode = finds.size > 0 ? 1 : 0;
