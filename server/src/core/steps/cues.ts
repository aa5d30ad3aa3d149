// Unread words are never judged. These cues only choose where a run pauses for them, and what is not run unasked.

const anyOf = (words: string): RegExp =>
  new RegExp(
    `\\b(?:${words
      .trim()
      .split(/\s*,\s*/)
      .join('|')})\\b`,
    'i',
  );

const withoutCode = (words: string): string => words.replace(/`[^`]*`/g, '§');

const says =
  (cue: RegExp) =>
  (words: string): boolean =>
    cue.test(withoutCode(words));

const CONDITION = anyOf(`
  (?<!(?:check|see|test|verify|determine) )if, unless, only when, only (?:on|for|after|once), otherwise, in case,
  provided, on (?:failure|error), as needed, when (?:needed|necessary|ready), optional(?:ly)?, alternatively, skip (?:this|it),
  (?:do not|don't|never) run`);

export const setsCondition = says(CONDITION);

/** A label over one of several ways to do a thing, such as a system's name. */
export const labelsAlternative = says(/^(?:on |for )?(?:mac(?: ?os)?|linux|windows|ubuntu|debian|option \w\b)/i);

/** The words make a command beside them a choice, an example or a thing to avoid. */
export const putsCommandAside = (words: string): boolean =>
  setsCondition(words) ||
  says(
    anyOf(`or(?! (?:later|newer|more|less|fewer|higher)), either, to (?:undo|revert|roll ?back), rollback, instead, never, avoid, do not, don't, not (?:to|needed),
    no need, warning, caution, later, when, e\\.g, for example, can, could, may, might, would`),
  )(words);

export const ordersStop = says(
  anyOf(
    `stop, must, abort, halt, (?:do not|don't|never) (?:go on|proceed|continue), before (?:going on|proceeding|continuing)`,
  ),
);

/** What a note never does. */
export const makesDemand = (words: string): boolean => ordersStop(words) || says(anyOf('should, expect(?:ed)?'))(words);

export const hedges = says(
  anyOf(`
  or, except, may, might, unless, (?<!^)if, otherwise(?!\\W+stop), possibly, probably, likely, perhaps, but, apart from,
  aside from, other than, pre-?existing, acceptable, tolerated, flaky, at (?:least|most), about, roughly, approximately, plus`),
);

export const speaksOfFailure = says(
  anyOf('fail\\w*, errors?, red, exits?, non-?zero, crash\\w*, panics?, reject\\w*, refuse\\w*'),
);

/** Output that a command prints as it fails, and perhaps as it succeeds. */
export const looksLikeFailure = (output: string): boolean =>
  /(?<!\b0 |\bno )(?:error|\bfail(?!\w*:? 0)|exception)|undefined|not (?:defined|found|ok)|cannot|no such|panic|denied/i.test(
    output,
  );

const WORK_VERB = `
  add append adjust build(?= an? ) change configure convert create define delete document drop edit ensure(?= an? ) expose extend extract
  fix implement insert integrate introduce make(?! sure) migrate modify move port refactor register remove rename replace restructure
  rewrite set split swap switch update wire wrap write`;
const WORK_ORDER = new RegExp(
  String.raw`^(?:(?:also|then|now|first|next|finally),? )*(?:in [^,]{1,80}, )?(?:${WORK_VERB.trim()
    .split(/\s+(?![^(]*\))/)
    .join('|')})\b`,
  'i',
);

export const ordersWork = says(WORK_ORDER);
