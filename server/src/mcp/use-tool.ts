import path from 'node:path';
import { realPath, rootFor } from '../app/project/project';
import { PlanSelector } from '../app/project/select-plans';
import type { Watcher } from '../app/session/session';
import { answer, Input, jsonOf, type Command, type Context, type Values } from '../cli';
import { Failure, type FailureData } from '../core/failure';
import { shorten } from '../core/text/visible';
import { relativeTo } from '../host/root';
import type { Answer } from './calls';
import { callFor } from './next-call';
import { TOOLS, type Tool } from './tools';

/** Where the server was started, and its `--root`. */
export interface Place {
  cwd: string;
  root?: string;
}

interface Next {
  why: string;
  command: string | null;
}

const STATUS = TOOLS.find(({ name }) => name === 'status')!.command;

/** Paths start from the root, wherever the client started the server, and never lead out of it. */
function plansFor({ cwd, root }: Place, input: Input, warnings: string[]): Pick<Context, 'cwd' | 'plans'> {
  const start = realPath(path.resolve(cwd, root ?? ''));
  const boundary = root === undefined ? rootFor(start, start) : start;
  const plans = new PlanSelector(start, root && start, { warn: (warning) => warnings.push(warning) });
  for (const given of [...input.list('plan'), ...input.list('paths')]) {
    const leadsOut = (folder: string): boolean =>
      relativeTo(boundary, realPath(path.resolve(folder, given))) === undefined;
    if (leadsOut(start) || leadsOut(boundary))
      throw new Failure('usage', `${given} is outside this server's root, ${boundary}. Name a plan under it.`);
  }
  return { cwd: start, plans };
}

async function answerOf(command: Command, values: Values, place: Place, watcher: Watcher): Promise<Answer> {
  const input = new Input(values);
  const warnings: string[] = [];
  const context = (): Context => ({
    ...plansFor(place, input, warnings),
    watch: (approved) => ({ ...watcher, approved: approved || undefined }),
  });
  return JSON.parse(jsonOf((await answer(command, input, context))!, warnings)) as Answer;
}

async function nextAfter(given: Answer, { plan }: Values, place: Place): Promise<Next> {
  const error = given.error as FailureData | undefined;
  if (given.next) return given.next as Next;
  if (error) return { why: shorten(error.message, 300), command: error.suggestions[0] ?? null };
  if (plan === undefined)
    return { why: 'Nothing is wrong. `status` says what comes next.', command: 'planstep status' };
  return nextAfter(await answerOf(STATUS, { paths: [String(plan)] }, place, {}), {}, place);
}

/** The CLI's own answer, with the call to make next in front. */
export async function useTool(tool: Tool, parameters: Answer, place: Place, watcher: Watcher): Promise<Answer> {
  const named = Object.entries(parameters).map(([name, value]) => [name.replaceAll('_', '-'), value]);
  const values = { ...(Object.fromEntries(named) as Values), ...tool.fixed };
  const { next: own, ...rest } = await answerOf(tool.command, values, place, watcher);
  const next = await nextAfter({ next: own, ...rest }, values, place);
  return { next: { ...callFor(next.command), ...next }, ...rest };
}
