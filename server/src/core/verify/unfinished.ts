// A block may stand in its file for the most part, while one of the functions that it is about was passed over.
import { landedIn } from '../landed/landed';
import { declarationsOf, isSame, itemsNamed, tokensIn } from '../syntax/names';
import type { Item, Outline } from '../syntax/outline';
import type { Syntax } from '../syntax/syntax';
import type { Changes } from './changes';
import type { VerifiedEdit } from './verification';

export const isFunction = ({ noun, body }: Item): boolean => !!body && (noun === 'function' || noun === 'method');

const codeOf = (outline: Outline, item: Item): string => tokensIn(outline, item).join(' ');

/** The code of the one function of a name, if the file has it just as it was at the base. */
export function untouchedCode(name: string, path: string, changes: Changes, syntax: Syntax): string | undefined {
  const [now, earlier] = [changes.now(path), changes.earlier(path)].map(({ text }) => {
    const file = syntax.ofPath(path, text);
    const [item, twin] = itemsNamed(name, declarationsOf(file));
    return item && !twin && isFunction(item) ? codeOf(file!, item) : undefined;
  });
  return now === earlier ? now : undefined;
}

/** Why a block that is there in substance is not all done, if it is not. */
export function whyUnfinished(block: VerifiedEdit, changes: Changes, syntax: Syntax): string | undefined {
  const { edit, path, landed, isReplaced, isOld } = block;
  if (path === null || isReplaced || isOld || !changes.has(path)) return undefined;
  const { scopes = [], edge, anchor } = edit.directions?.() ?? {};
  const isForScope = scopes.length === 1 && (edge === 'start' || edge === 'end' || anchor !== undefined);
  if (landed !== 'altered' && !(landed === 'exact' && isForScope)) return undefined;
  const file = syntax.ofPath(path, changes.now(path).text);
  if (!file) return undefined;

  const planned = syntax.block(file.language, edit.after);
  const functions = declarationsOf(planned).filter(isFunction);
  if (isForScope && functions.length === 0 && untouchedCode(scopes[0]!, path, changes, syntax))
    return `\`${scopes[0]}\` in ${path} did not change`;
  if (planned.errors.length > 0) return undefined;
  for (const item of functions) {
    const name = item.name!;
    const old = untouchedCode(name, path, changes, syntax);
    const isChanged = old !== undefined && !tokensIn(planned, item).every((token) => old.includes(token));
    if (isChanged && declarationsOf(file).some((other) => isSame(item, other)))
      return `\`${name}\` in ${path} did not change`;
    const isNowhere = !changes.paths.some((other) => changes.now(other).text.includes(name));
    if (isNowhere && landedIn({ before: '', after: planned.textOf(item) }, changes.now(path)) === 'absent')
      return `${path} has no \`${name}\``;
  }
  return undefined;
}
