import { SymbolKind, type DocumentLink, type DocumentSymbol, type Location } from 'vscode-languageserver';
import { matchesOf } from '../../core/edits/matches';
import { nearMatches } from '../../core/edits/nearest';
import { resolvePath } from '../../core/edits/resolve-path';
import type { JudgedEdit } from '../../core/edits/simulate';
import { hasProse } from '../../core/markdown/block';
import { mention, pathsIn } from '../../core/plan/path-mentions';
import { LineIndex } from '../../core/text/lines';
import { contains, shift, type Span } from '../../core/text/span';
import { visible } from '../../core/text/visible';
import { textOf } from '../../core/workspace';
import type { Judged } from '../../app/project/judge';
import { statusesOf } from '../../core/proof/step-status';
import type { Context } from '../context';
import { rangeOf } from '../positions';
import { numberedTitle } from '../views/step-names';
import { stateWords } from '../views/step-view';

const MOST_LOCATIONS = 200;

export function links(judged: Judged, context: Context): DocumentLink[] {
  const { plan, project } = judged.task;
  return plan.blocks.filter(hasProse).flatMap((block) =>
    pathsIn(block.prose).flatMap((named): DocumentLink[] => {
      const [path, other] = resolvePath(named.path, judged.paths);
      if (path === undefined || other !== undefined || project.workspace.read(path).kind !== 'text') return [];
      const target = context.uriIn(project, path) + (named.lineHint ? `#L${named.lineHint}` : '');
      return [{ range: rangeOf(plan, mention(block, named)), target, tooltip: `Open ${visible(path)}` }];
    }),
  );
}

/** Where an edit stands in its file now: each match, else the nearest text. */
export function locationsOf(
  { task: { project } }: Judged,
  { edit, path, state }: JudgedEdit,
  context: Context,
): Location[] {
  const text = path === null ? undefined : textOf(project.workspace.read(path));
  if (text === undefined) return [];
  const block = state === 'applied' || edit.before === '' ? edit.after : edit.before;
  const exact = matchesOf(text, block, MOST_LOCATIONS).map((start) => ({ start, end: start + block.length }));
  const [nearest = { start: 0, end: 0 }] = exact.length > 0 ? [] : nearMatches(block, text);
  const index = new LineIndex(text);
  return (exact.length > 0 ? exact : [nearest]).map(({ start, end }) => ({
    uri: context.uriIn(project, path!),
    range: { start: index.position(start), end: index.position(end) },
  }));
}

/** A block goes to its match, and an edit id in a step to its edit. */
export function definition(judged: Judged, offset: number, uri: string, context: Context): Location[] {
  const { plan } = judged.task;
  const at: Span = { start: offset, end: offset };
  const held = judged.edits.find(({ edit }) => contains(edit.first, at) || contains(edit.second, at));
  if (held) return locationsOf(judged, held, context);
  const word =
    /\w*$/.exec(plan.text.slice(Math.max(0, offset - 10), offset))![0] +
    /^\w*/.exec(plan.text.slice(offset, offset + 10))![0];
  return plan.edits.flatMap(({ id, idSpan }) => (id === word && idSpan ? [{ uri, range: rangeOf(plan, idSpan) }] : []));
}

export function symbols(judged: Judged): DocumentSymbol[] {
  const { plan } = judged.task;
  const symbol = (name: string, detail: string, kind: SymbolKind, span: Span): DocumentSymbol => ({
    name: visible(name),
    detail: visible(detail),
    kind,
    range: rangeOf(plan, span),
    selectionRange: rangeOf(plan, shift({ start: 0, end: 0 }, span.start)),
  });
  return [
    ...judged.edits.map(({ edit, path, state }) =>
      symbol(edit.id, `${path ?? 'no file'}: ${state}`, SymbolKind.Field, edit),
    ),
    ...statusesOf(judged).map((status) =>
      symbol(numberedTitle(plan, status.step), stateWords(judged, status), SymbolKind.Event, status.step),
    ),
  ];
}
