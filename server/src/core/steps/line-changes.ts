import { asPath } from '../plan/path-mentions';
import type { Stated } from './rule';
import type { Sentence } from './sentence';
import { toNumber, wording } from './vocabulary';

const AMOUNT = String.raw`(?:{N}|\bnone\b|\bnothing\b|\bno\b)`;
const CHANGE = wording(
  String.raw`(?<count>${AMOUNT}) (?:lines? )?(?<after>added|inserted|insertions?|removed|deleted|deletions?|(?:to|from)(?= §))\b|\b(?<before>gains|adds|loses|removes|drops) (?<amount>${AMOUNT})(?: lines?)?`,
  'gi',
);

/** "`a.js` gains 5 lines and loses none": a row of `git diff --numstat`. */
export function strikeLineChanges(sentence: Sentence): Stated[] {
  const changes = [...sentence.text.matchAll(CHANGE)];
  const paths = sentence.spansIn().filter((at) => asPath(sentence.literal(at)));
  const [first] = changes;
  if (!first) return [];
  const pathComesFirst = (paths[0] ?? 0) < first.index;
  const rows = new Map<number, { added?: number; removed?: number; to: number; from: number }>();
  for (const { 0: words, index, groups } of changes) {
    const owner = pathComesFirst ? paths.findLast((at) => at < index) : paths.find((at) => at > index);
    const isOfAll = /^ (?:from|in|to) (?:either|both|each|any)\b/.exec(sentence.text.slice(index + words.length));
    const to = index + words.length + (isOfAll?.[0].length ?? 0);
    const column = /^(?:add|ins|gain|to)/i.test(groups!.after ?? groups!.before!) ? 'added' : 'removed';
    for (const at of isOfAll ? paths : [owner ?? paths.at(-1) ?? -1])
      rows.set(at, { from: index, ...rows.get(at), [column]: toNumber(groups!.count ?? groups!.amount!), to });
    sentence.strike(index, to);
  }
  return [...rows].map(([at, { added, removed, from, to }]) => {
    const path = sentence.literal(at);
    return {
      from,
      to,
      check:
        added !== undefined && removed !== undefined
          ? { kind: 'prints', text: `${added} ${removed} ${path}`.trim(), as: /^$|\//.test(path) ? 'part' : 'name' }
          : { kind: 'figure', value: (added ?? removed)!, beside: path || undefined },
    };
  });
}
