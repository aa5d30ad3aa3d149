import type { ReadAction } from './reading';
import type { Sentence } from './sentence';
import { matchesIn, wording } from './vocabulary';

const REFERENCE = wording(String.raw`({ID})(?:(?: (?:to|through|thru) | ?(?:[–—-]|\.\.\.?|…) ?)({ID}))?`, 'dg');
const MAKES =
  /\b(?:make|apply|do|perform|carry out|put in|land|edit|paste|follow|work through)\b|\b(?:are|is|gets?) (?:made|applied)\b|\bgo(?:es)? in\b/i;
const ONLY_IDS = wording(
  String.raw`^(?:[\s·,.:;()§]|{ID}|\b(?:edits?|and|then|first|second|third|next|last|finally|now|to|through|in|followed by|after that|both|all|only|the|this|that|order)\b|[–-])*(?:$|¤)`,
);
const ALL_EDITS =
  /\b(?:make|apply|do|perform|carry out) (?:all |each of |every |both )?(?:of )?(?:the )?(?:(?:two|three|four|five|six|\d+|remaining|other|above) )?(?:edits?|changes above)\b(?: (?:above|below|listed above))?|\b(?:make|apply) (?:both|them(?: all| both)?|all (?:of them|three|four)|it)(?=[.,;:]|$| in| and)/i;
const CARRIED_OUT_BY_EDIT = wording(
  String.raw`\b(?:create|write|add|delete|remove|insert|replace|change|rename)\b(?:(?! and | then )[^,¤])*?(?={ID})`,
  'gi',
);
const GLUE =
  /\b(?:make|apply|do|perform|carry out|put in|land|edits?|made|applied|go(?:es)? in|followed by|(?:exactly )?as (?:given|quoted|shown)|above|below|two|three|four|five|six)\b|(?<=\b(?:in|to) )§|\([^()¤]*\)/gi;

/** Finds the edits that a sentence orders, and strikes out the order. Under a title such as "The edits" it needs no verb. */
export function strikeEditReferences(sentence: Sentence, isOrdered = false): { index: number; action: ReadAction }[] {
  const { text } = sentence;
  const references = matchesIn(text, REFERENCE);
  const all = ALL_EDITS.exec(text);
  const order = MAKES.exec(text);
  const named = references.filter(
    ({ index }) =>
      (order && (order.index < index || !/^(?:make|do|edit)$/i.test(order[0]))) ||
      ONLY_IDS.test(text) ||
      (/^(?:create|write) §/i.test(text) && !text.slice(0, index).includes('¤')) ||
      (isOrdered && !text.slice(0, index).includes('¤')),
  );
  if (named.length === 0 && !all) return [];

  const idAt = ([from, to]: [number, number]): string =>
    text[from] === '¥' ? sentence.literal(from) : text.slice(from, to);
  const found = named.map(({ 0: words, index, indices }) => {
    const { start, end } = sentence.quote(index, index + words.length);
    sentence.strike(index, index + words.length);
    const action: ReadAction = {
      kind: 'named-edit',
      id: idAt(indices![1]!),
      through: indices![2] && idAt(indices![2]),
      start,
      end,
    };
    return { index, action };
  });
  // "L2 after L1" names them the other way round.
  found.forEach((later, at) => {
    const earlier = found[at + 1];
    if (earlier && /^\w+,? (?:only |goes in )?after $/.test(text.slice(later.index, earlier.index)))
      [later.index, earlier.index] = [earlier.index, later.index];
  });
  for (const { 0: words, index } of named.length > 0 ? text.matchAll(CARRIED_OUT_BY_EDIT) : [])
    sentence.strike(index, index + words.length);
  if (all) sentence.strike(all.index, all.index + all[0].length);
  const command = text.indexOf('¤', named.at(-1)?.index ?? all?.index);
  const from = text.lastIndexOf('¤', named[0]?.index ?? all?.index) + 1;
  for (const { 0: words, index } of sentence.text.slice(from, command < 0 ? undefined : command).matchAll(GLUE)) {
    sentence.strike(from + index, from + index + words.length);
  }
  return found.length > 0 ? found : [{ index: all!.index, action: { kind: 'other-edits' } }];
}
