import { findingsOf } from '../../server/src/core/diagnostics/index.ts';
import { judgeChain } from '../../server/src/core/edits/chain.ts';
import { recordSplice } from '../../server/src/core/edits/applied/record.ts';
import { perform } from '../../server/src/core/edits/perform.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { ABSENT } from '../../server/src/core/workspace.ts';

const asContent = (text) => (text === undefined ? ABSENT : { kind: 'text', text });

function recordsOf(markdown, files) {
  const texts = { ...files };
  const recordOf = ({ edit, path }) => {
    const text = texts[path];
    const { content, splice } = perform(edit, asContent(text));
    texts[path] = content.text;
    return [edit.start, splice ? recordSplice(text, splice).record : {}];
  };
  return new Map(judge(markdown, files).edits.map(recordOf));
}

/**
 * Judges a plan against files held in memory. `appliedTo` are the files as they were when planstep applied every edit,
 * and `committed` their versions in git, newest first.
 */
export function judge(markdown, files, { appliedTo, committed = [] } = {}) {
  const contents = new Map(Object.entries(files).map(([name, text]) => [name, asContent(text)]));
  const names = [...contents.keys()];
  const workspace = { root: '/project', read: (name) => contents.get(name) ?? ABSENT, list: () => names };
  const records = appliedTo ? recordsOf(markdown, appliedTo) : new Map();
  const task = {
    path: 'plan.md',
    plan: parsePlan(markdown),
    history: { versionsOf: (name) => committed.map((version) => asContent(version[name])) },
    recordOf: (edit) => records.get(edit.start),
    isDone: () => false,
  };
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
