// The server in a large workspace: filling the sidebar while a plan is typed in, then one target changing.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { project } from './plans.mjs';
import { SERVERS } from './tools.mjs';
import { connect, openForTyping, uriOf } from './typing.mjs';

const BETWEEN_STROKES_MS = 30;
const STROKES_IN_CHAIN = 21;

export async function measureWorkspace({ tasks, perFolder, otherFiles }) {
  // Opening a plan judges its whole chain. The one that is typed in stands alone, so that the sidebar starts cold.
  const { root, plans } = project({ tasks: tasks + 1, perFolder, otherFiles });
  const loner = plans.pop();
  const client = await connect(SERVERS.planstep, root);
  const fill = async () => {
    const start = performance.now();
    const summaries = await client.request('planstep/plans', { candidates: plans.map((plan) => uriOf(root, plan)) });
    if (summaries.length !== plans.length) throw new Error(`Only ${summaries.length} plans were found.`);
    return performance.now() - start;
  };

  const { stroke } = await openForTyping(client, root, loner);
  const strokes = [];
  let fillMs;
  const filled = fill().then((ms) => (fillMs = ms));
  while (fillMs === undefined) {
    strokes.push(await stroke());
    await Promise.race([filled, sleep(BETWEEN_STROKES_MS)]);
  }

  await fill();
  const rejudged = new Set();
  client.on('$/logTrace', ({ message }) => message.startsWith('Judged ') && rejudged.add(message));
  client.notify('$/setTrace', { value: 'messages' });
  const target = `src/t${plans.length >> 1}/m0.js`;
  appendFileSync(join(root, target), '// changed\n');
  client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf(root, target), type: 2 }] });
  const refillMs = await fill();
  const rejudgedCount = rejudged.size;
  client.notify('$/setTrace', { value: 'off' });

  const chained = await openForTyping(client, root, plans[0]);
  const strokesInChain = [];
  while (strokesInChain.length < STROKES_IN_CHAIN) strokesInChain.push(await chained.stroke());
  await client.stop();
  return { fillMs, strokes, refillMs, strokesInChain, rejudged: rejudgedCount, megabytes: client.peakMegabytes() };
}
