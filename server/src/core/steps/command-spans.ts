import { readsAsCommand } from './programs';
import { COMMAND, type Sentence } from './sentence';
import { RESULT_WORDS, WORK_ORDER } from './vocabulary';

const TOLD_TO_RUN = /\b(?:run|re-?run|execute|command|invoke|call)(?: (?:it|this|them|again|the command|with))*:? ?$/i;
const FORBIDDEN =
  /\b(?:(?:do not|don't|never|no need to|must not|need not|without|avoid)(?: \w+){0,3}|not|no|nor|rather than|instead of|unlike|skip) (?:§(?:,| or| and) )*$/i;
const IS_NOUN = /\b(?:the|an?|its|their|each|every|same|like|as|than|about|what|how|why|where) $/i;
const ONLY_NAMED =
  /\b(?:the|a|an|its|their|each|every|same|like|as|than|about|under|inside|what|how|why|where|(?:the|this|that|a) \w+(?<!run|gate|root|time|then|again)) $/i;
const QUOTED_OUTPUT =
  /\b(?:prints?|printing|outputs?|says?|saying|shows?|reads?|reports?|contains?|mentions?|lists?|lines?|message|error|(?:fails?|ends?|starts?|begins?|stops?|dies) (?:with|on|in|at))(?: (?:exactly|only|just|is|must|be|the|lines?))*[:,]? (?:§(?:,| and| then|, then) )*$/i;
const OPENS_CLAUSE = /(?:^|[:,;—–] |\b(?:then|and|now|that|afterwards|finally|first|next|with|using|via) )$/i;
const SPEAKS_OF_RESULT =
  /^(?:$|[.:,;]| \(| →| ·| (?:\w+ )?(?:(?!as\b)[a-z]+s|print|exit|pass|fail|succeed|must|should|is|again)\b)/i;

const DOES =
  /^ (?:(?:that|now|then|still|must|should) )*(?:prints?|exits?|fails?|pass(?:es)?|succeeds?|reports?|ends?|answers?)\b/;
const IS_DESCRIBED =
  /^(?:'s\b| (?:had|did|was|would|also|already|itself|takes care|needs|uses|is (?:what|how|there|not (?:needed|part))|has nothing to do)\b)/i;

export interface FoundCommand {
  index: number;
  /** Where the words start that stand for it, when it is not quoted. */
  from?: number;
  text: string;
  /** It only points back to a command that the step has already given. */
  repeats?: string;
}

/** Marks the code spans that are commands to run, as against names, output and commands that are only spoken of. */
export function markCommands(sentence: Sentence, earlier: string[]): FoundCommand[] {
  const found: FoundCommand[] = [];
  for (const index of sentence.spansIn()) {
    const text = sentence.literal(index).trim().replace(/^\$ /, '');
    const preceding = sentence.text.slice(0, index);
    // Once the step has a command, a bare tool name is the tool that this command starts.
    const namesTool =
      earlier.length + found.length > 0 && /^[\w-]+$/.test(text) && !/\b(?:run|then|and) $/i.test(preceding);
    if (!sentence.isCodeSpan(index) || namesTool || !isCommand(sentence.text, index, text, earlier.length > 0))
      continue;
    const again =
      TOLD_TO_RUN.test(preceding) ||
      /\b(?:then|again|afterwards),? $/i.test(preceding) ||
      /^ (?:again|once more|a second time)\b/.test(sentence.text.slice(index + 1));
    const repeats = again
      ? undefined
      : earlier.findLast(
          (command) =>
            command === text ||
            (command.startsWith(`${text} `) &&
              text.split(' ').length <= 2 &&
              found.length === 0 &&
              !/^[:,]/.test(sentence.text.slice(index + 1))),
        );
    found.push({ index, text, repeats });
    sentence.strike(index, index + 1, COMMAND);
  }
  return found;
}

function isCommand(sentence: string, index: number, text: string, hasCommand: boolean): boolean {
  const preceding = sentence.slice(Math.max(0, index - 120), index);
  if (/\bneither (?:¤ nor )?$/i.test(preceding))
    return readsAsCommand(text) === 'surely' || (preceding.includes(COMMAND) && text.includes(' '));
  if (text === '' || FORBIDDEN.test(preceding)) return false;
  const shape = readsAsCommand(text);
  if (/^(?:run|command|verify|validate|check): ?$/i.test(preceding))
    return shape !== undefined || /^(?:run|command)/i.test(preceding);
  if (TOLD_TO_RUN.test(preceding)) return shape !== undefined || /^[a-z][\w-]* [^=(]+$/.test(text);
  if (!shape)
    return (
      /(?:^|then )$/i.test(preceding) &&
      /^[a-z][\w-]*(?: [^=(]+|(?:\/[\w-]+)+)$/.test(text) &&
      /^ (?:prints|exits)\b|^ (?:→|->) |^(?:, ·+)?, timeout\b/.test(sentence.slice(index + 1))
    );
  const following = sentence.slice(index + 1);
  // A script is the subject of its result, whatever leads up to it: "it is `./check` that fails".
  if (
    /^\.\/|\s/.test(text) &&
    DOES.test(following) &&
    !QUOTED_OUTPUT.test(preceding) &&
    !isInsideBrackets(sentence, index) &&
    !IS_NOUN.test(preceding) &&
    !WORK_ORDER.test(sentence)
  )
    return true;
  // The first command of a step may stand anywhere in a sentence about its result: "under `make t` none passes".
  const isSubject =
    shape === 'surely' &&
    (/^(?:under|that of) $/i.test(preceding) ||
      (!hasCommand && RESULT_WORDS.test(sentence) && !IS_NOUN.test(preceding)));
  if (
    (!isSubject && ONLY_NAMED.test(preceding.replace(/\b(?:check|confirm|verify|see|sure) that \w* ?$/i, ''))) ||
    QUOTED_OUTPUT.test(preceding)
  )
    return false;
  if (isInsideBrackets(sentence, index) && !/\($/.test(preceding)) return false;
  if (
    WORK_ORDER.test(sentence) &&
    !/(?:: |\b(?:with|using|via|then|by running) )$/.test(preceding) &&
    !preceding.includes(COMMAND)
  )
    return false;
  if (/^ lines?\b/.test(following)) return false;
  if (IS_DESCRIBED.test(following) && (hasCommand || preceding !== '')) return false;
  // A script's path, alone in a list, is a file's name.
  const isBarePath = !text.includes(' ') && text.includes('/');
  if (
    shape === 'perhaps' &&
    isBarePath &&
    !/^ \w/.test(following) &&
    !(text.startsWith('./') && /(?:^|then |: )$/i.test(preceding))
  )
    return false;
  return shape === 'surely' || (OPENS_CLAUSE.test(preceding) && SPEAKS_OF_RESULT.test(following));
}

const isInsideBrackets = (text: string, index: number): boolean =>
  text.lastIndexOf('(', index) > text.lastIndexOf(')', index);
