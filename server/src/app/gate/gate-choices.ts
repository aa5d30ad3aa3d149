import { gateOf } from '../../core/plan/facts';
import { gateRuns } from '../../core/plan/gate-part';
import { textOf } from '../../core/workspace';
import type { Project } from '../project/project';
import type { PlanRef } from '../project/select-plans';

export interface GateChoice {
  command: string;
  /** The file that suggests it. */
  source: string;
}

/** A project's file, what it holds when it has tests, and the command that runs them. */
const TEST_SCRIPTS: [source: string, sign: RegExp, command: string][] = [
  ['package.json', /"test"\s*:\s*"(?!echo \\"Error)/, 'npm test'],
  ['Makefile', /^test\s*:/m, 'make test'],
  ['Cargo.toml', /^\[(?:package|workspace)\]/m, 'cargo test'],
  ['go.mod', /^module /m, 'go test ./...'],
  ['pyproject.toml', /pytest/, 'pytest'],
];

/** What could serve as the gate where none is set: the gates of other plans, and the project's own tests. */
export function gateChoices(project: Project, plans: PlanRef[]): GateChoice[] {
  const ofPlans = plans.flatMap(({ path }) => {
    const gate = gateOf(project.plan(path));
    const commands = gate ? gateRuns(gate).flatMap((run) => run.commands.map(({ text }) => text)) : [];
    return commands.length > 0 ? { command: commands.join(' && '), source: path } : [];
  });
  const ofProject = TEST_SCRIPTS.flatMap(([source, sign, command]) =>
    sign.test(textOf(project.workspace.read(source)) ?? '') ? { command, source } : [],
  );
  return [...new Map([...ofPlans, ...ofProject].map((choice) => [choice.command, choice])).values()];
}
