// Measures planstep beside its peers and prints markdown. docs/performance.md explains each figure.
import { cpus, loadavg, platform } from 'node:os';
import { median, race } from './measure.mjs';
import { project, STYLES } from './plans.mjs';
import { CHECKERS, installPeers, SERVERS } from './tools.mjs';
import { connect, openForTyping } from './typing.mjs';
import { measureWorkspace } from './workspace.mjs';

const SIZES = { '6 KB': 6e3, '60 KB': 60e3, '600 KB': 600e3 };
const STROKES = 61;
const TYPING_ROUNDS = 5;
const LONGEST_TYPING_MS = 10_000;

const ms = (value) => `${value.toFixed(value < 30 ? 1 : 0)} ms`;
const mb = (value) => `${value.toFixed(0)} MB`;
const times = (value) => `${value.toFixed(2)}×`;
const cost = (result) => `${ms(result.ms)}, ${mb(result.megabytes)}`;
// A figure is judged as it is printed, so that none can equal its bar and miss it.
const againstBar =
  (words, holds) =>
  (goal, value, show = times) => [
    `${words} ${show(goal)}`,
    show(value),
    holds(parseFloat(show(value)), goal) ? 'met' : '**missed**',
  ];
const atMost = againstBar('at most', (value, goal) => value <= goal);
const atLeast = againstBar('at least', (value, goal) => value >= goal);

function table(head, rows) {
  console.log(`\n${[head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

function startUp() {
  const inputs = { 'one task': STYLES.subjectless, 'one task with a commit subject': STYLES.native };
  return Object.entries(inputs).map(([name, style]) => {
    const { node, planstep } = race({ node: ['-e', '0'], planstep: CHECKERS.planstep }, project({ style }).root, 15);
    return [`\`check\` on ${name}, against a bare Node start (${ms(node.ms)})`, ...atMost(3, planstep.ms / node.ms)];
  });
}

function checking() {
  const results = {
    '6 KB': race(CHECKERS, project({ bytes: SIZES['6 KB'] }).root, 7),
    '60 KB': race(CHECKERS, project({ bytes: SIZES['60 KB'] }).root, 5),
    '600 KB': race(CHECKERS, project({ bytes: SIZES['600 KB'] }).root, 5),
    '200 tasks': race(CHECKERS, project({ tasks: 200 }).root, 5),
  };
  const peers = Object.keys(CHECKERS).slice(1);
  const leads = (result) => peers.map((peer) => result[peer].ms / result.planstep.ms);
  table(
    ['`check`', 'planstep', ...peers, ...peers.map((peer) => `Lead on ${peer}`)],
    Object.entries(results).map(([name, one]) => [name, ...Object.values(one).map(cost), ...leads(one).map(times)]),
  );
  const twenty = race({ planstep: CHECKERS.planstep }, project({ tasks: 20 }).root, 5);
  const tenfold = [
    [results['6 KB'], results['60 KB']],
    [results['60 KB'], results['600 KB']],
    [twenty, results['200 tasks']],
  ];
  const growth = (figure) => Math.max(...tenfold.map(([small, big]) => big.planstep[figure] / small.planstep[figure]));
  return [
    ...Object.entries(results).map(([name, one]) => [
      `\`check\` on ${name}, lead on the faster peer`,
      ...atLeast(3, Math.min(...leads(one))),
    ]),
    ['Tenfold input, worst growth in time', ...atMost(11, growth('ms'))],
    ['Tenfold input, worst growth in memory', ...atMost(11, growth('megabytes'))],
  ];
}

async function typeIn(server, { root, plans }) {
  const client = await connect(server, root);
  const { open, stroke } = await openForTyping(client, root, plans[0]);
  const strokes = [];
  const deadline = performance.now() + LONGEST_TYPING_MS;
  while (strokes.length < STROKES && performance.now() < deadline) strokes.push(await stroke());
  await client.stop();
  return { open, ms: median(strokes), worst: Math.max(...strokes), megabytes: client.peakMegabytes() };
}

/** Each server's middle round, with its worst keystroke of all. They take turns, so that noise falls on both alike. */
async function typeInTurn(servers, tree) {
  const rounds = servers.map(() => []);
  for (let round = 0; round < TYPING_ROUNDS; round++)
    for (const [at, server] of servers.entries()) rounds[at].push(await typeIn(server, tree));
  return rounds.map((own) => ({
    ...own.toSorted((a, b) => a.ms - b.ms)[TYPING_ROUNDS >> 1],
    worst: Math.max(...own.map(({ worst }) => worst)),
  }));
}

async function typing() {
  const [rows, goals] = [[], []];
  for (const style of ['native', 'step-heavy']) {
    for (const [size, bytes] of Object.entries(SIZES)) {
      const tree = project({ style: STYLES[style], bytes });
      const [own, peer] = await typeInTurn([SERVERS.planstep, SERVERS.peer], tree);
      const name = `${size}, ${style}`;
      rows.push([name, cost(own), cost(peer), times(peer.ms / own.ms), ms(own.open), ms(own.worst)]);
      if (size === '60 KB') goals.push([`Keystroke at ${name}, lead on the peer`, ...atLeast(3, peer.ms / own.ms)]);
      if (size === '600 KB') goals.push([`Keystroke at ${name}`, ...atMost(16, own.ms, ms)]);
    }
  }
  table(['Keystroke', 'planstep', 'vscode-markdown-languageservice', 'Lead', 'First open', 'Worst keystroke'], rows);
  return goals;
}

async function workspace() {
  const shape = { tasks: 200, perFolder: 200, otherFiles: 50_000 };
  const results = [await measureWorkspace({ ...shape, perFolder: 10 }), await measureWorkspace(shape)];
  const rows = {
    'Filling the sidebar': ({ fillMs }) => ms(fillMs),
    'Keystrokes meanwhile, median and worst': ({ strokes }) => `${ms(median(strokes))}, ${ms(Math.max(...strokes))}`,
    'Plans judged again after one target changes': ({ rejudged }) => rejudged,
    'Filling the sidebar after that change': ({ refillMs }) => ms(refillMs),
    'A keystroke in the first task of a chain': ({ strokesInChain }) => ms(median(strokesInChain)),
    'Peak memory': ({ megabytes }) => mb(megabytes),
  };
  table(
    ['50,000 files and 200 plans', 'In 20 chains', 'In one chain'],
    Object.entries(rows).map(([name, show]) => [name, ...results.map(show)]),
  );
}

const PARTS = { 'start-up': startUp, checking, typing, workspace };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (chosen.some((name) => !(name in PARTS))) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);

installPeers();
const machine = `${cpus().length} × ${cpus()[0].model}, ${platform()}`;
console.log(`Node ${process.version} on ${machine}, with a load of ${loadavg()[0].toFixed(1)} at the start.`);
const goals = [];
for (const name of chosen) goals.push(...((await PARTS[name]()) ?? []));
if (goals.length > 0) table(['Goal', 'Bar', 'Measured', 'Result'], goals);
