import { Failure } from '../../core/failure';
import { isThere } from '../../core/landed/landed';
import { masked, secretsIn } from '../../core/text/mask';
import { verifyPlan } from '../../core/verify';
import { unplannedFiles } from '../../core/verify/file-findings';
import type { Verification, VerifyFinding } from '../../core/verify/verification';
import type { Judged } from '../project/judge';
import type { Project } from '../project/project';
import type { Watcher } from '../session/session';
import { branchBase, namedBase } from './base';
import { branchPlans } from './branch-plans';
import { runChecks, type RanCheck } from './run-checks';
import { Subjects, type PlanSubject } from './subjects';

export interface VerifyOptions {
  since?: string;
  /** Also run the plans' checks, in a throwaway clone. */
  run?: Watcher;
  /** Says what is under way. The line is empty once the files have been read. */
  onProgress?(line: string): void;
}

export interface VerifiedPlan extends Verification {
  judged: Judged;
  /** The commit that its work is measured from. */
  since: string;
  checks: RanCheck[];
}

export interface VerifyResult {
  /** Absent when the plans have bases of their own that differ. */
  since?: string;
  plans: VerifiedPlan[];
  /** Plans that the branch adds or changes, with no tick and none of their work. */
  notBegun: string[];
  hasRun: boolean;
}

/** Says whether plans were carried out. With no paths, it takes those that this branch touches or works on. */
export async function verify(project: Project, paths: string[], options: VerifyOptions = {}): Promise<VerifyResult> {
  project.assertTrusted();
  const { git } = project;
  const head = await git?.head();
  if (!git || !head)
    throw new Failure(
      'precondition',
      `Verifying compares with a commit, and ${project.root} is not a git repository with one.`,
    );
  const commit = options.since === undefined ? await branchBase(git, head) : await namedBase(git, options.since);
  const base = { commit, isGiven: options.since !== undefined, head };
  options.onProgress?.('Reading the plans and the history');
  const subjects = await new Subjects(
    project,
    git,
    base,
    paths.length > 0 ? paths : await branchPlans(project, git, base),
  ).all();

  const all = subjects.map((subject, at): [PlanSubject, Verification] => {
    options.onProgress?.(`Verifying ${at + 1} of ${subjects.length}: ${subject.judged.task.path}`);
    return [subject, verifyPlan(subject)];
  });
  options.onProgress?.('');
  const begun = all.filter(([, verification]) => paths.length > 0 || isBegun(verification));
  const [first] = begun;
  first?.[1].findings.push(...unplannedFiles(first[0].changes.paths, all));
  const ran = options.run && begun.length > 0 ? await runChecks(project, begun, options.run) : [];

  const plans = begun.map(([{ judged, since }, { edits, steps, findings }], at): VerifiedPlan => {
    const { checks = [], findings: ofChecks = [] } = ran[at] ?? {};
    return { judged, since, edits, steps, checks, findings: shown([...findings, ...ofChecks], project) };
  });
  const bases = new Set(plans.map(({ since }) => since));
  return {
    since: commit ?? (bases.size === 1 ? plans[0]!.since : undefined),
    plans,
    notBegun: all.filter((one) => !begun.includes(one)).map(([{ judged }]) => judged.task.path),
    hasRun: options.run !== undefined,
  };
}

const isBegun = ({ steps, edits }: Verification): boolean =>
  steps.some(({ step, work, edits: own }) => step.box?.ticked || (own.length > 0 && work === 'found')) ||
  edits.some(({ landed, isOld }) => isThere(landed) && !isOld) ||
  (edits.length === 0 && steps.some(({ work }) => work === 'found'));

function shown(findings: VerifyFinding[], { settings }: Project): VerifyFinding[] {
  const secrets = secretsIn(process.env);
  return findings
    .filter(({ code }) => !settings.disable.includes(code))
    .map((finding) => ({
      ...finding,
      message: masked(finding.message, secrets),
      related: finding.related?.map((place) => ({ ...place, message: masked(place.message, secrets) })),
    }))
    .sort((a, b) => a.span.start - b.span.start);
}
