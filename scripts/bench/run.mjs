// npm run bench -- PATH
// Measures planstep beside its peers on the plans of the git repository at PATH, and prints markdown.
// It runs none of their commands. docs/performance.md explains each figure.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { cpus, loadavg, platform } from 'node:os';
import { join, resolve } from 'node:path';
import { measureCheckpoint } from './checkpoint.mjs';
import { cloneOf, medians, run } from './measure.mjs';
import { installPeers, linter, planstep, SERVERS } from './tools.mjs';
import { typeIn } from './typing.mjs';

const ROUNDS = 5;
const TYPING_ROUNDS = 3;
const LONG_PLAN_BYTES = 90_000;
const MANY_FILES = 50_000;

const ms = (value) => `${value.toFixed(value < 30 ? 1 : 0)} ms`;
const mb = (value) => `${value.toFixed(0)} MB`;
const kb = (bytes) => `${(bytes / 1000).toFixed(0)} KB`;
const cost = (result) => `${ms(result.ms)}, ${mb(result.megabytes)}`;
const goal = (words, isMet) => `${words}: ${isMet ? 'met' : '**missed**'}`;

function row(work, own, peer, most) {
  const ratio = (own.ms / peer.ms).toFixed(2);
  return [work, cost(own), cost(peer), ratio, most ? goal(most, Number(ratio) <= most) : ''];
}

function plansOf(root) {
  const { plans = [] } = JSON.parse(run(planstep('check', '--json'), root).stdout);
  if (plans.length === 0) throw new Error('That repository has no committed plan.');
  return plans.map(({ path }) => ({ path, bytes: statSync(join(root, path)).size })).sort((a, b) => a.bytes - b.bytes);
}

/** Whole processes. They take turns, so that noise falls on all alike. */
function commands(repository, plans) {
  const one = plans[plans.length >> 1];
  const work = {
    one: planstep('check', one.path),
    lintOne: linter(one.path),
    lintAll: linter(...plans.map(({ path }) => path)),
    all: planstep('check'),
    status: planstep('status'),
    statusAgain: planstep('status'),
  };
  const rounds = Array.from({ length: ROUNDS }, () => {
    const root = cloneOf(repository);
    return Object.values(work).map((args) => run(args, root).cost);
  });
  const of = Object.fromEntries(Object.keys(work).map((name, at) => [name, medians(rounds.map((round) => round[at]))]));
  return [
    row(`\`check\`, the median plan (${kb(one.bytes)})`, of.one, of.lintOne, 0.8),
    row(`\`check\`, all ${plans.length} plans`, of.all, of.lintAll, 0.9),
    ['Its memory', mb(of.all.megabytes), '', '', goal('300 MB', of.all.megabytes <= 300)],
    row('`status`, first time', of.status, of.lintAll),
    row('`status`, again', of.statusAgain, of.lintAll, 0.25),
  ];
}

/** Goes back to before a plan's work, since a plan costs most while it is open. */
function reopen(root, path) {
  const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
  const [added, parent = added] = git('log', '-1', '--diff-filter=A', '--format=%H %P', '--', path).split(' ');
  git('checkout', '--quiet', parent);
  git('checkout', '--quiet', added, '--', path);
}

async function typing(root, plans) {
  const distance = ({ bytes }) => Math.abs(bytes - LONG_PLAN_BYTES);
  const [{ path, bytes }] = plans.toSorted((a, b) => distance(a) - distance(b));
  const now = await typingRounds(root, path);
  reopen(root, path);
  const early = await typingRounds(root, path);
  const beside = (work, { own, peer }, figure) => [
    work,
    ms(own[figure]),
    ms(peer[figure]),
    (own[figure] / peer[figure]).toFixed(2),
  ];
  return [
    [...beside(`Opening a plan of ${kb(bytes)}`, now, 'open'), ''],
    [...beside('A keystroke in it, median', now, 'ms'), goal('16 ms', now.own.ms <= 16)],
    [...beside('Opening it before its work', early, 'open'), ''],
    [...beside('A keystroke then, median', early, 'ms'), goal('16 ms', early.own.ms <= 16)],
    [...beside('A keystroke then, worst', early, 'worst'), ''],
  ];
}

async function typingRounds(root, path) {
  const [ownRounds, peerRounds] = [[], []];
  for (let round = 0; round < TYPING_ROUNDS; round++) {
    ownRounds.push(await typeIn(SERVERS.planstep, root, path));
    peerRounds.push(await typeIn(SERVERS.peer, root, path));
  }
  return { own: medians(ownRounds), peer: medians(peerRounds) };
}

async function checkpoint() {
  const { checkpoint, status } = await measureCheckpoint(MANY_FILES);
  const ratio = (checkpoint / status).toFixed(2);
  const work = `A checkpoint of ${MANY_FILES.toLocaleString('en')} files`;
  return [[work, ms(checkpoint), ms(status), ratio, goal(3, Number(ratio) <= 3)]];
}

if (process.argv.length !== 3) {
  console.error('usage: npm run bench -- PATH, where PATH is a git repository with plans');
  process.exit(2);
}
const repository = resolve(process.env.INIT_CWD ?? '', process.argv[2]);
installPeers();
const root = cloneOf(repository);
const plans = plansOf(root);
const total = kb(plans.reduce((sum, { bytes }) => sum + bytes, 0));
const machine = `${cpus().length} × ${cpus()[0].model}, ${platform()}`;
console.log(`${total} of plans. Node ${process.version} on ${machine}, with a load of ${loadavg()[0].toFixed(1)}.\n`);

const print = (rows) => rows.forEach((cells) => console.log(`| ${cells.join(' | ')} |`));
print([['Work', 'planstep', 'Peer', 'Ratio', 'Goal'], Array(5).fill('---')]);
print(commands(repository, plans));
print(await typing(root, plans));
print(await checkpoint());
