import { editsBetween } from '../../core/edits/from-diff';
import { uniquePair } from '../../core/edits/widen';
import { Failure } from '../../core/failure';
import { parsePlan } from '../../core/plan/parse';
import { freshIds, renderEdits } from '../../core/plan/writing';
import { normalise } from '../../core/text/lines';
import { isWithin } from '../../core/text/paths';
import type { Span } from '../../core/text/span';
import { textOf } from '../../core/workspace';
import type { Project } from '../project/project';

export interface Written {
  markdown: string;
  /** Changed files that cannot be said as edits, each with the reason. */
  skipped: { path: string; reason: string }[];
}

const idsFor = (project: Project, plan?: string): (() => string) =>
  freshIds(plan === undefined ? parsePlan('') : project.plan(plan));

/** An edit whose before block is the selection, widened until it is unique. Its after block starts as a copy. */
export function editFromSelection(project: Project, plan: string | undefined, path: string, selection: Span): string {
  const text = textOf(project.workspace.read(path));
  if (text === undefined) throw new Failure('conflict', `${path} is not a text file under the plan's root.`);
  if (project.disk.isIgnored(path))
    throw new Failure('conflict', `Git ignores ${path}, so its text is not copied into a plan.`);
  const end = selection.end > selection.start && text[selection.end - 1] === '\n' ? selection.end - 1 : selection.end;
  const pair = uniquePair(text, { start: selection.start, end, text: text.slice(selection.start, end) });
  if (!pair) throw new Failure('conflict', `${path} has no text to quote.`);
  return renderEdits(path, [{ kind: 'replace', ...pair }], idsFor(project, plan));
}

/** The working tree's changes since HEAD, as edits. Plans are left out. */
export async function editsFromChanges(
  project: Project,
  plan: string | undefined,
  only: string[] = [],
): Promise<Written> {
  const { git, workspace } = project;
  if (!git)
    throw new Failure(
      'precondition',
      `${project.root} is not a git repository, so there is nothing to compare the files with.`,
    );
  const head = await git.head();
  const changed = (await git.changedSince(head)).filter((path) => path !== plan && !project.isPlan(path));
  const nextId = idsFor(project, plan);
  const sections: string[] = [];
  const skipped: Written['skipped'] = [];
  for (const path of changed.filter((file) => only.length === 0 || only.some((given) => isWithin(given, file)))) {
    const content = workspace.read(path);
    if (content.kind === 'text' && project.disk.isIgnored(path)) {
      skipped.push({ path, reason: 'it is a link to a file that git ignores' });
      continue;
    }
    const committed = head && (await git.run('cat-file', 'blob', `${head}:./${path}`).catch(() => undefined));
    const isPlain = content.kind === 'text' && !content.legacy && !committed?.includes('\0') && !/[`\n]/.test(path);
    const changes = isPlain
      ? editsBetween(committed === undefined ? undefined : normalise(committed), content.text)
      : undefined;
    if (changes && changes.length > 0) sections.push(renderEdits(path, changes, nextId));
    else if (content.kind === 'absent') skipped.push({ path, reason: 'it was deleted; use a `git rm` step' });
    else
      skipped.push({
        path,
        reason: changes
          ? 'only its mode or line ends changed'
          : 'no exact edit gives this file; copy it as a given file',
      });
  }
  return { markdown: sections.join('\n'), skipped };
}
