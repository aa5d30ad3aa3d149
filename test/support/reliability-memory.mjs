import { findingsOf } from '../../server/src/core/diagnostics/index.ts';
import { judgeChain } from '../../server/src/core/edits/chain.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';

/** Judges a plan against files held in memory. `recorded`: planstep remembers applying every edit. */
export function judge(markdown, files, { recorded = false } = {}) {
  const contents = new Map(Object.entries(files).map(([name, text]) => [name, { kind: 'text', text }]));
  const [absent, names] = [{ kind: 'absent' }, [...contents.keys()]];
  const workspace = { root: '/project', read: (name) => contents.get(name) ?? absent, list: () => names };
  const task = { path: 'plan.md', plan: parsePlan(markdown), wasApplied: () => recorded, isDone: () => false };
  const [judged] = judgeChain([task], workspace);
  const changed = [...judged.results].map(([name, { after }]) => [name, after.text]);
  return {
    plan: task.plan,
    edits: judged.edits,
    states: judged.edits.map(({ state }) => state),
    findings: findingsOf(judged, { workspace, isIgnored: () => false }),
    /** The files once every sound edit is made. */
    result: { ...files, ...Object.fromEntries(changed) },
  };
}
