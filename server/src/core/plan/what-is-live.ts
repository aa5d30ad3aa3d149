import { hasProse, type Block, type Fence, type Heading, type ProseBlock } from '../markdown/block';
import { sentencesOf } from '../steps/sentences';
import { titleOf } from '../steps/title';

/**
 * Why the plan does not ask for a block now: it is `struck` out, in a section of `later` or rejected work, in the
 * section of one `choice` among several, or under a `condition`.
 */
export type NotLive = 'struck' | 'later' | 'choice' | 'condition';

const LATER_SECTION =
  /^(?:(?:roll ?back|revert|undo|recovery|back-?out)(?: (?:plan|procedure|strategy|steps|instructions|notes))?|troubleshooting\b.*|common (?:issues|problems)|(?:rejected|discarded|abandoned)(?: (?:alternative|approach|option|idea|design)\w*\b.*)?|alternatives?(?: approaches)? (?:considered|rejected)\b.*|(?:future|later|deferred|follow-?up)(?: (?:work|tasks|steps|items|ideas|improvements|enhancements|considerations))?|follow-?ups|nice[ -]to[ -]haves?|stretch goals?|out of scope|non-goals|not in (?:scope|this \w+)|what we(?:'re| are) not doing)$/i;
const MARKED_LATER =
  /[([—–-] ?(?:rejected|deferred|dropped|skip(?:ped)?|cancell?ed|superseded|do not (?:implement|apply|run|use)|not (?:chosen|now))[)\]]?$|^(?:rejected|deferred|skipped|cancell?ed)(?::|$)/i;
const CHOICE_SECTION =
  /^(?:if|in case|alternatively|alternatives?(?=$|:| \w:)|fallback$|option [a-z1-9]\b)(?!.*\b(?:chosen|selected|recommended|preferred)\b)/i;

const CONDITION_OPENING =
  /^\W*(?:if|unless|otherwise|else|or|only (?:if|when)|in case|should (?:it|this|that|the|you)|on (?:failure|error)|failing that|alternatively|optional(?:ly)?|to (?:undo|revert|roll ?back)|(?:alternative|option \w|roll ?back|fallback|undo|troubleshooting|rejected)(?= ?[:(—]))\b/i;
const CONDITION_CLOSING =
  /(?<!create (?:it |the file )?)\b(?:if|when|as) (?:it is |it's )?(?:needed|necessary|required|desired|applicable|available|installed|missing|not (?:already|yet)\b[\w ]*)\W*$|\(optional\)/i;
/** These could describe what new code does, but not what a command does. */
const COMMAND_IS_CHOICE =
  /\b(?:only if|unless|(?:you|we) (?:can|could|may)|(?:do not|don't|never) (?:run|use|do)|to (?:undo|revert|roll ?back))\b|^\W*(?:warning|caution|avoid)\b/i;

export const opensWithCondition = (sentence: string): boolean => CONDITION_OPENING.test(sentence);

export const isConditional = (sentence: string): boolean =>
  opensWithCondition(sentence) || CONDITION_CLOSING.test(sentence);

/** Nothing is left of its title but the number, and perhaps a word on why. */
function isStruckOut(block: ProseBlock): boolean {
  if (block.prose.struck.length === 0) return false;
  const { start } = titleOf(block);
  const left = block.prose.text.slice(start).trim();
  return (
    block.prose.struck[0]!.index <= start + 1 &&
    /^(?:$|[(—–:.-]|(?:skipped|dropped|removed|obsolete|done|not needed)\b)/i.test(left)
  );
}

function sectionReason(heading: Heading): NotLive | undefined {
  const name = heading.prose.text.replace(/^[^\p{L}]+|[:.]$/gu, '');
  if (isStruckOut(heading)) return 'struck';
  if (LATER_SECTION.test(name.replace(/ ?\(.*\)$/, '')) || MARKED_LATER.test(name)) return 'later';
  return CHOICE_SECTION.test(name) ? 'choice' : undefined;
}

/** Why what follows these words is not live, if it is not. */
function leadReason(lead: ProseBlock, isStep: boolean, isEdit: boolean): NotLive | undefined {
  const { prose } = lead;
  if (
    isStruckOut(lead) ||
    (!isStep && /:$/.test(prose.struck.at(-1)?.text ?? '') && prose.struck.at(-1)!.index >= prose.text.length)
  )
    return 'struck';
  const from = Math.max(isStep ? titleOf(lead).end : 0, prose.text.lastIndexOf('\n') + 1);
  const sentences = sentencesOf(prose, from).map(({ start, end }) => prose.text.slice(start, end));
  const last = sentences.at(-1) ?? '';
  const offersChoice = (sentence: string): boolean => isConditional(sentence) && !/\bstop\b[^:]*$/i.test(sentence);
  const isOfCommand = !isEdit && (COMMAND_IS_CHOICE.test(last) || (last.endsWith(':') && sentences.some(offersChoice)));
  return offersChoice(last) || isOfCommand ? 'condition' : undefined;
}

/** The blocks that the plan does not ask for now. A fence that names its own role is live whatever words lead to it. */
export function notLiveBlocks(
  blocks: Block[],
  stepHeads: Set<Block>,
  isEdit: (fence: Fence) => boolean,
): Map<Block, NotLive> {
  const notLive = new Map<Block, NotLive>();
  let section: { level: number; reason: NotLive } | undefined;
  /** Words that govern the fences and the list straight after them. */
  let lead: { depth: number; reason: NotLive } | undefined;
  blocks.forEach((block, at) => {
    const isPlanTitle =
      block.kind === 'heading' && block.level === 1 && !blocks.slice(0, at).some(({ kind }) => kind === 'heading');
    if (block.kind === 'heading' && !isPlanTitle && block.level <= (section?.level ?? Infinity)) {
      const reason = sectionReason(block);
      section = reason && { level: block.level, reason };
    }
    if (lead && block.depth <= lead.depth && block.kind !== 'fence') lead = undefined;
    const isExplicit =
      block.kind === 'fence' && /\s(?:run|before|after|create|append|delete)\b/.test(block.listing.info);
    const reason = section?.reason ?? (isExplicit && lead?.reason === 'condition' ? undefined : lead?.reason);
    if (reason) notLive.set(block, reason);

    const next = blocks[at + 1];
    const governs =
      next?.kind === 'fence' || (hasProse(block) && block.prose.text.endsWith(':') && (next?.depth ?? 0) > block.depth);
    if (lead || block.kind !== 'paragraph' || !(governs || block.prose.struck.length > 0)) return;
    const own = leadReason(block, stepHeads.has(block), next?.kind === 'fence' && isEdit(next));
    if (own === 'struck' && isStruckOut(block)) notLive.set(block, own);
    lead = own && { depth: block.depth, reason: own };
  });
  return notLive;
}

const OPTIONAL = /[([]optional[)\]]|^optional(?:ly)?[:, ]|[—–-] optional$/i;
const FOR_PERSON =
  /\[(?:human|manual)\]|\((?:human|manual(?:ly)?)\)|^(?:manual(?:ly)?\b|human:)|\bmanually\W*$|\bby hand\W*$/i;

/** Whether a step is passed over unless asked for, or left to a person. `groups` are the headings above it. */
export function markOf(head: ProseBlock, groups: string[], notLive?: NotLive): 'optional' | 'person' | undefined {
  const { start, end } = titleOf(head);
  const { text } = head.prose;
  const titleEnd = end > start ? end : (sentencesOf(head.prose, start)[0]?.end ?? start);
  const names = [
    text.slice(0, start),
    text.slice(start, titleEnd),
    ...groups.map((group) => group.replace(/^[^\p{L}]+/u, '')),
  ];
  const isOptional =
    (head.kind === 'paragraph' && head.box?.optional) ||
    names.some((name) => OPTIONAL.test(name)) ||
    MARKED_LATER.test(names[1]!.replace(/\.$/, ''));
  if (isOptional || notLive === 'struck' || notLive === 'later') return 'optional';
  const isManualGroup = groups.some((group) =>
    /^[^\p{L}]*manual (?:verification|test\w*|checks?|qa|steps)\b/iu.test(group),
  );
  return notLive || isManualGroup || names.slice(0, 2).some((name) => FOR_PERSON.test(name)) ? 'person' : undefined;
}

/** The word by which a plan's front matter withdraws it. */
export function abandonedAs(frontMatter: Map<string, string>): string | undefined {
  const status = frontMatter.get('status') ?? frontMatter.get('state') ?? '';
  const word = /^\W*(superseded|cancell?ed|abandoned|rejected|withdrawn|obsolete)\b/i.exec(status)?.[1]?.toLowerCase();
  const successor = frontMatter.get('superseded_by') ?? frontMatter.get('superseded-by') ?? '';
  return word ?? (/^(?:|null|none|false|~|\[\]|""|'')$/i.test(successor) ? undefined : 'superseded');
}
