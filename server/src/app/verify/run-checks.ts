import { cpSync, existsSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe } from '../../core/expect/describe';
import type { Run } from '../../core/expect/run';
import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import { oneLine, shorten } from '../../core/text/visible';
import { listed, unique } from '../../core/text/words';
import { checksOf, newTestsOf, type Check, type NewTests } from '../../core/verify/checks';
import { titleOf } from '../../core/verify/given-files';
import type { Verification, VerifyFinding } from '../../core/verify/verification';
import { Clone } from '../../host/clone';
import { Project } from '../project/project';
import { contextOf, newEvidence, plainRun, Session, settle, type RunContext, type Watcher } from '../session/session';
import type { PlanSubject } from './subjects';

export interface RanCheck {
  /** "Step 4", "Done when" or "Gate". */
  label: string;
  commands: string[];
  /** It ran on the base with only the tests added, where it must fail. */
  atBase: boolean;
  result: 'passed' | 'failed' | 'unproven';
  message?: string;
  /** The end of what a failed check printed. */
  output?: string;
}

export interface RanChecks {
  checks: RanCheck[];
  findings: VerifyFinding[];
}

interface Attempt {
  result: RanCheck['result'];
  message?: string;
  output: string;
  /** Every command ended with status 0. */
  succeeded: boolean;
  /** Only a count differs, because more tests pass than the plan knew of. */
  hasMoreTests: boolean;
}

const KEPT_LINES = 30;
const INSTALLED = ['node_modules', '.venv', 'venv', 'vendor'];

/** Runs each plan's checks in a throwaway clone of the files as they are, and then its new tests at its base. */
export async function runChecks(
  source: Project,
  plans: [PlanSubject, Verification][],
  watcher: Watcher,
): Promise<RanChecks[]> {
  const git = source.git!;
  const head = (await git.head())!;
  return Clone.during(git, head, async (clone) => {
    const project = new Project(clone.root, {
      warn: () => undefined,
      confine: (script) => clone.confine(script),
      fallback: () => source.settings,
    });
    const runner = new CheckRunner(project, watcher);
    await clone.switchTo((await git.branch()) || 'verify');
    copyFiles(await git.changedSince(head), source, project);
    await clone.commitLeftovers('the files as they are now');
    await runner.setUp();

    const results: RanChecks[] = [];
    for (const [subject] of plans) results.push(await runner.closing(subject, installHint(source, project)));
    for (const [at, [subject, verification]] of plans.entries()) {
      const { checks, findings } = results[at]!;
      const hasPassed = (check: Check): boolean => runner.succeeded(subject, check);
      const tasks = newTestsOf(subject, verification).filter((task) => task.checks.every(hasPassed));
      if (tasks.length === 0) continue;
      await clone.resetTo(subject.since);
      copyFiles(unique(tasks.flatMap(({ files }) => files)), source, project);
      for (const task of tasks) await runner.atBase(subject, task, { checks, findings });
    }
    return results;
  });
}

export function installHint(source: Project, clone: Project): string {
  const lacking = INSTALLED.find((name) => existsSync(source.absolute(name)) && !existsSync(clone.absolute(name)));
  return lacking ? ` A fresh clone has no ${lacking}: name the install command in the \`setup\` setting.` : '';
}

function copyFiles(names: string[], from: Project, to: Project): void {
  for (const name of names) {
    // A folder that became a link must not lead the copy out of the clone.
    if (!('real' in to.disk.locate(path.dirname(name)))) continue;
    const stats = lstatSync(from.absolute(name), { throwIfNoEntry: false });
    if (stats?.isDirectory()) continue;
    rmSync(to.absolute(name), { recursive: true, force: true });
    if (!stats) continue;
    mkdirSync(path.dirname(to.absolute(name)), { recursive: true });
    cpSync(from.absolute(name), to.absolute(name), { verbatimSymlinks: true });
  }
}

const commandsOf = (run: Run): string[] => run.commands.map(({ text }) => text);
const quoted = (commands: string[]): string =>
  listed(
    commands.map((text) => `\`${shorten(oneLine(text))}\``),
    3,
  );

class CheckRunner {
  /** Tasks repeat each other's checks, and one run of each is enough. */
  private readonly attempts = new Map<string, Attempt>();

  constructor(
    private readonly project: Project,
    private readonly watcher: Watcher,
  ) {}

  async setUp(): Promise<void> {
    const { setup } = this.project.settings;
    if (setup === undefined) return;
    const { result, message } = await this.attempt('Set-up', plainRun(setup));
    if (result !== 'passed') throw new Failure('precondition', `The set-up command failed. ${message}`);
  }

  succeeded(subject: PlanSubject, check: Check): boolean {
    return this.attempts.get(keyOf(subject, check))?.succeeded ?? false;
  }

  /** `hint` goes with each failure. */
  async closing(subject: PlanSubject, hint: string): Promise<RanChecks> {
    const { task } = subject.judged;
    const ran: RanChecks = { checks: [], findings: [] };
    const { gate } = this.project.settings;
    const seen = new Set<string>();
    for (const { label, step, run, isFinal } of checksOf(subject, gate === undefined ? undefined : plainRun(gate))) {
      const key = keyOf(subject, { step, run });
      if (seen.has(key)) continue;
      seen.add(key);
      const attempt = this.attempts.get(key) ?? (await this.attempt(label, run, contextFor(subject, step)));
      this.attempts.set(key, attempt);
      // Later tasks, and tests beyond the plan, rightly change what an earlier check prints.
      const isOutdated = attempt.result === 'failed' && attempt.succeeded && (!isFinal || attempt.hasMoreTests);
      const result = isOutdated ? 'unproven' : attempt.result;
      const { message } = attempt;
      const output = result === 'failed' ? attempt.output : undefined;
      ran.checks.push({ label, commands: commandsOf(run), atBase: false, result, message, output });
      if (result === 'passed') continue;
      const finding = { span: spanOf(step, task.plan.text), message: `${label}: ${message}` };
      ran.findings.push(
        result === 'failed'
          ? { ...finding, message: finding.message + hint, code: 'check-failed', severity: 'error', output }
          : { ...finding, code: 'check-unproven', severity: 'warning' },
      );
    }
    return ran;
  }

  async atBase(subject: PlanSubject, { checks, files }: NewTests, ran: RanChecks): Promise<void> {
    const [{ label, step }] = checks as [Check];
    const commands = checks.flatMap(({ run }) => commandsOf(run));
    this.watcher.onStep?.(`${label}, at the base with only the tests added: it must fail`);
    let passes = true;
    for (const check of checks)
      passes &&= (await this.attempt(undefined, check.run, contextFor(subject, check.step))).succeeded;
    const message = passes
      ? `${quoted(commands)} passes at the base too, so the new tests prove nothing about the work.`
      : undefined;
    ran.checks.push({ label, commands, atBase: true, result: passes ? 'failed' : 'passed', message });
    if (!message) return;
    const related = files.map((file) => ({ path: file, line: 1, message: 'the tests' }));
    const span = spanOf(step, subject.judged.task.plan.text);
    ran.findings.push({
      code: 'tests-pass-at-base',
      severity: 'error',
      span,
      message: `${label}: ${message}`,
      related,
    });
  }

  /** Without a label, its verdicts are not shown. */
  private attempt(label: string | undefined, run: Run, context: RunContext = {}): Promise<Attempt> {
    const { project, watcher } = this;
    if (label) watcher.onStep?.(label);
    return Session.open(project, watcher, async (session): Promise<Attempt> => {
      const [danger] = session.unapproved({ actions: [run] });
      if (danger) {
        const message = `${quoted([danger.command])} was not run, as it ${listed(danger.reasons)}. --yes allows it.`;
        return { result: 'unproven', message, output: '', succeeded: false, hasMoreTests: false };
      }
      const evidence = newEvidence();
      const failure = await settle(evidence, () =>
        session.perform(run, evidence, { ...context, countTests: true }).then(() => []),
      );
      if (failure?.type === 'interrupted') throw failure;
      if (label) watcher.onEvidence?.(label, evidence);
      const { commands, tests, expected = Infinity } = evidence;
      return {
        result: !failure ? 'passed' : failure.type === 'paused' ? 'unproven' : 'failed',
        message: failure?.message,
        output: evidence.output.trimEnd().split('\n').slice(-KEPT_LINES).join('\n'),
        succeeded:
          commands.length === run.commands.length && commands.every(({ exit }) => exit === 0) && !tests?.failed,
        hasMoreTests: tests !== undefined && tests.passed > expected,
      };
    });
  }
}

const contextFor = ({ judged }: PlanSubject, step: Step | undefined): RunContext =>
  step ? contextOf(judged, step) : {};

/** The same command is another check after another `cd`. */
function keyOf(subject: PlanSubject, { step, run }: Pick<Check, 'step' | 'run'>): string {
  const context = contextFor(subject, step);
  const setUp = run.commands.map((command) => context.setUpBefore?.(command));
  return JSON.stringify([context.folder ?? '', setUp, commandsOf(run), run.expectations.map(describe)]);
}

const spanOf = (step: Step | undefined, text: string): VerifyFinding['span'] => titleOf(step ?? { start: 0 }, text);
