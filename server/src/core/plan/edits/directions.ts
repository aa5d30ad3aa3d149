import type { ProseBlock } from '../../markdown/block';
import type { Prose } from '../../markdown/prose';
import { oncePer } from '../../text/memo';
import { pathsIn } from '../path-mentions';
import type { Anchor, Directions } from '../plan';

// These match a sentence in which a code span is `§` and a path is `@`.
const KIND =
  '(?:function|func|fn|method|class|struct|interface|enum|type|trait|impl|module|mod|component|hook|helper|handler|constructor|test|suite|describe|constant|const|variable|var|field|property|object|array|list|map|dict|rule|section|heading|block|case|line|call|import|entry|row|statement|assignment|declaration|definition|loop|check|variant|dataclass|model|stub)s?';
const IDENTIFIER = String.raw`_*[A-Za-z][a-z\d]*(?:[A-Z_][a-z\d]*)+(?:\.\w+)?(?:\(\))?|\w+\(\)|[A-Z]\w+(?= ${KIND}\b)`;
const THING = String.raw`(?:(?:the|your|existing|current|new|old|entire|whole|stub|final) )*(?:${KIND} (?:to )?)?(§|["“][^"”]+["”]|${IDENTIFIER})`;
const REMARK = String.raw`(?: ?\([^()]*\))?`;

/** Lets the first letter of each of the words be a capital. Identifiers are told by their case, so no flag will do. */
const anyOf = (words: string): string =>
  String.raw`\b(?:${words.replace(/(?<=^|\|)[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)})`;

const ANCHOR = new RegExp(
  `(${anyOf('after|below|following|under|before|above|next to|beside|alongside|near')}) ${THING}((?: ${KIND}){0,2})${REMARK}(.?$|[,:;]| (?:in|inside|within|of|add|insert)\\b| [—–])?`,
  'g',
);
const BETWEEN = new RegExp(
  `${anyOf('between|after')} §(?: ${KIND})?,? (?:and before|but before|before|(?<=etween § )and) §`,
  'g',
);
const SCOPE = new RegExp(
  `(?:(?<!used |called |as |next |similar |call |not )${anyOf('in|inside|within|into|to|of|on')}|@,?|[→>/]) ${THING}`,
  'g',
);
const INTO = new RegExp(
  `${anyOf('add|insert|put|append')}(?: (?:this|these|the following|a|an))?(?: \\w+)? (?:to|in|inside|into) ${THING}(?: ${KIND})?(?:[:.]|$| in )`,
  'g',
);
const SUBJECT = new RegExp(
  `${anyOf('replace|rewrite|update|change|modify|fix|extend|refactor|simplify')} ${THING}`,
  'g',
);
/** What is named only to compare with is no place. */
const COMPARED = `${anyOf('unlike|like|as in|as with|similar to|same as|mirrors?|mirroring|instead of|not|not to|not in')} (?:the )?`;
const NAME = new RegExp(`(?<!${COMPARED}|\\w)(§|${IDENTIFIER})`, 'g');
/** A place that has no name to be found by. */
const UNNAMED_PLACE = /\b(?:in|inside|within) the (?:[\w-]+ ){0,2}(?:media query|breakpoint|callback|closure)\b/i;
const EDGE =
  /\b(?:at|to|near) the (?:very )?(?:(top|start|beginning)|end|bottom)\b|\b(?:as the (?:(first)|last) (?:line|statement))|\b(?:(prepend)|append)\b/i;
const NEAR_IMPORTS = /\b(?:after|below) (?:the |all )?(?:existing |other )?imports?\b/i;
const PLACE_WORD = /\b(?:after|before|below|above|between)\b(?! line \d)/gi;

const ADDS =
  /\b(?:add|append|insert|prepend|put|paste|create|write|define|introduce|declare|implement)\b|添加|新增|追加|创建|추가/i;
const CHANGES =
  /\b(?:replace|rewrite|update|change|modify|fix|extend|refactor|simplify|convert|swap|edit|becomes?|should (?:now )?(?:look like|read|be)|make|use|wire)\b|修改|替换|更新|수정/i;
const REWRITES = /\b(?:replace|rewrite|simplify|swap|becomes?)\b|替换/i;
const REMOVES = /\b(?:remove|delete|drop|rename|move)\b|删除/i;
const ADDS_NEW =
  /\b(?:add|append|insert|create|write)(?: (?:this|these|the|following|a|an|new|failing|two|three))*(?: (?:test|function|method|helper)s?\b| to @|:)/i;
const WHOLE_FILE =
  /\b(?:replace|rewrite|overwrite) (?:the )?(?:(?:entire|whole|full|complete) (?:file|@|contents?(?! of [^@]))|(?:file's )?contents? of (?:@|the file)|@(?: entirely| completely)?(?: with(?: this| the following)?)?:?$)|整文件替换/i;
const SKETCH =
  /\b(?:something like|for (?:example|instance|reference)|roughly|sketch|pseudo-?code|along these lines|similar to this|such as|like|e\.g\.|pattern|shape|skeleton|outline)[:.]?$|^(?:the )?(?:current(?:ly)?|existing|today|before(?= ?[:(])|old|find|locate)\b(?![^]*\b(?:add|insert|replace|change|update)\b)/i;

const NO_ORDER =
  /\b(?:do not|don't|never) (?:add|write|put|paste) (?:this|these|it)\b|\b(?:will|would|can|could|may) (?:then )?(?:be )?(?:(?:used?|call(?:ed)?) (?:it )?(?:like|as|so)\b|(?:write|do|call):$)/i;

/** A paragraph under one of these labels gives no order. */
const REMARK_LABEL =
  /^(?:gotchas?|pattern|mirror|why|note|validate|verify|imports|expected|run|consumes|produces|rationale)\b[^:.]{0,12}:/i;
export const isRemark = ({ prose }: ProseBlock): boolean => REMARK_LABEL.test(prose.text);

const MOST_PARAGRAPHS = 8;
const LONGEST = 600;

interface Sentence {
  text: string;
  /** The code spans in each match of a pattern. */
  quoted(pattern: RegExp): string[][];
  /** What each match of a pattern names in its group of this number. */
  named(pattern: RegExp, group: number): { name: string; match: RegExpMatchArray }[];
}

const sentencesOf = oncePer((prose: Prose): Sentence[] => {
  const offset = Math.max(0, prose.text.length - LONGEST);
  const characters = prose.text.slice(offset).replaceAll('@', ' ').split('');
  for (const { from, to, doubtful } of pathsIn(prose))
    if (from >= offset && !doubtful) characters.fill('', from - offset, to - offset)[from - offset] = '@';
  const codes = prose.codesIn(offset, Infinity).filter(({ index }) => characters[index - offset] === '§');
  let codesBefore = 0;
  return characters
    .join('')
    .split(/(?<=[.!?])(?<!\be\.g\.|\bi\.e\.) (?=\S)/)
    .map((text) => {
      const own = codes.slice(codesBefore, (codesBefore += text.split('§').length - 1));
      const nameIn = (match: RegExpMatchArray, group: number): string => {
        const written = match[group]!;
        if (written !== '§') return written.replace(/^["“]|["”]$/g, '');
        return own[text.slice(0, match.index! + match[0].indexOf('§')).split('§').length - 1]?.text ?? '';
      };
      const known = new Map<RegExp, RegExpExecArray[]>();
      const matchesOf = (pattern: RegExp): RegExpExecArray[] =>
        known.get(pattern) ?? known.set(pattern, [...text.matchAll(pattern)]).get(pattern)!;
      const named: Sentence['named'] = (pattern, group) =>
        matchesOf(pattern).map((match) => ({ name: nameIn(match, group), match }));
      const spansBefore = (index: number): number => text.slice(0, index).split('§').length - 1;
      const quoted: Sentence['quoted'] = (pattern) =>
        matchesOf(pattern).map(({ index, 0: found }) =>
          own.slice(spansBefore(index), spansBefore(index + found.length)).map((code) => code.text),
        );
      return { text, named, quoted };
    });
});

/** Reads what the prose above a block says of its place. `title` is that of its step or section. */
export function readDirections(between: ProseBlock[], title?: ProseBlock): Directions {
  const blocks = [...new Set([...(title ? [title] : []), ...between.slice(-MOST_PARAGRAPHS)])];
  const all = blocks.filter((block) => !isRemark(block)).flatMap(({ prose }) => sentencesOf(prose));
  const orderAt = all.findLastIndex(({ text }) => [ADDS, CHANGES, REMOVES].some((verb) => verb.test(text)));
  // The last order, with what follows it.
  const near = all.slice(Math.max(orderAt, 0));
  const order = all[orderAt]?.text ?? '';
  const orderBlock = between.find(({ prose }) => sentencesOf(prose).includes(all[orderAt]!));
  const isAboutThisBlock = orderBlock !== undefined;
  const own = isAboutThisBlock
    ? near
    : between.slice(-1).flatMap(({ prose }) => sentencesOf(prose).filter((sentence) => all.includes(sentence)));
  const words = own.map(({ text }) => text).join(' ');
  const namesIn = (sentences: Sentence[], pattern: RegExp): string[] =>
    sentences.flatMap((sentence) => sentence.named(pattern, 1).map(({ name }) => name));
  const edge = EDGE.exec(words);
  return {
    start: between[0]?.start ?? Infinity,
    order: orderBlock && { start: orderBlock.start, end: orderBlock.end },
    adds: ADDS.test(order),
    addsNew: ADDS_NEW.test(order) && !CHANGES.test(order),
    implements: /\b(?:implement\w*|write|define|fill in|complete)\b|实现/i.test(order),
    changes: CHANGES.test(order),
    rewrites: REWRITES.test(order),
    removes: REMOVES.test(order),
    creates: near.some(({ text }) => /\bcreate\b|\bnew (?:test )?file\b/i.test(text)),
    wholeFile: isAboutThisBlock && WHOLE_FILE.test(order),
    isSketch: between.length > 0 && [SKETCH, NO_ORDER].some((pattern) => pattern.test(all.at(-1)?.text ?? '')),
    isForTests: [all[0], all[orderAt]].some((sentence) =>
      /\btests?\b|测试/i.test(sentence?.text.replace(/\b(?:make|until|so) .*\bpass.*/i, '') ?? ''),
    ),
    calls: /\b(?:method|constructor)s?\b/i.test(order)
      ? 'method'
      : /\bconstants?\b|\b(?:module|top)-level\b/i.test(order)
        ? 'constant'
        : undefined,
    subject: namesIn(own, SUBJECT)[0],
    scopes: namesIn(own, SCOPE),
    into: namesIn(own, INTO)[0],
    names: namesIn(all, NAME),
    anchor: anchorIn(own, words),
    edge: NEAR_IMPORTS.test(words) || edge?.slice(1).some(Boolean) ? 'start' : edge ? 'end' : undefined,
    isVague: UNNAMED_PLACE.test(words),
    isRelative: (words.match(PLACE_WORD)?.length ?? 0) > 0,
  };
}

function anchorIn(sentences: Sentence[], words: string): Anchor | undefined {
  const [between] = sentences.flatMap((sentence) => sentence.quoted(BETWEEN));
  if (between) return { text: between[0]!, side: 'after', kind: '', isExact: true, next: between[1] };
  const [first] = sentences.flatMap((sentence) => sentence.named(ANCHOR, 2));
  if (!first) return undefined;
  const [, word = '', , kind = '', clauseEnd] = first.match;
  const side = /before|above/i.test(word) ? 'before' : /under/i.test(word) ? 'under' : 'after';
  const isLoose = /next to|beside|alongside|near/i.test(word);
  const isOnlyPlace = (words.match(PLACE_WORD)?.length ?? 0) <= 1;
  return { text: first.name, side, kind: kind.trim(), isExact: !isLoose && isOnlyPlace && clauseEnd !== undefined };
}

/** For remembering a result: where the words stand in the plan has no bearing on it. */
export const withoutPosition = (directions: Directions): object => ({ ...directions, start: 0, order: 0 });
