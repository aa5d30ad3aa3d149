/**
 * How plans word their edits. Patterns match `Prose.text`, where a code span is `§`. A new wording is a new row;
 * its examples are checked by the tests.
 */
export interface Wording {
  pattern: RegExp;
  examples: string[];
}

const row = (pattern: RegExp, ...examples: string[]): Wording => ({ pattern, examples });

const IT = String.raw`(?: (?:it|them|this|that|these|those|both|the above|(?:the|this|that|these|those)(?: (?:whole|entire|two|three))? (?:lines?|block|code|text|section)))?`;
const REMARK = String.raw`(?: ?\([^()]*\))?`;
const OLD = 'before|current(?:ly)?|old|existing|original|previous|was|from|today|search|find|locate|buggy|broken';
const NEW =
  'after|new|updated|proposed|fixed|corrected|revised|modified|desired|target|replacement|required|changed|refactored';

/** Between two fences, these make the second the replacement of the first. */
export const CONNECTORS: Wording[] = [
  row(
    /^(?:and |\.\.\. ?|… ?)?(?:with|to|by|into|for)(?: (?:this|these|the following)(?: \w+)?| just| exactly)?(?: ?\([^()]*\))?(?:[:.]|$|,| [—–-] )/i,
    'with',
    'To:',
    'with the following:',
  ),
  row(
    /^(?:(?:it|they|this|that|which|these|those)(?: lines?| block)? )?(?:(?:should|must|will|shall|now|then) )?(?:becomes?|turns? into|gives? way to|changes? (?:in)?to|(?:is|are|gets?) (?:replaced|changed|rewritten|turned) (?:by|with|to|as|into)|grows? (?:in)?to|shrinks? to)\b/i,
    'become',
    'It becomes:',
    'are replaced by',
  ),
  row(
    new RegExp(
      `^(?:and |then |now )*(?:replace[ds]?|change[ds]?|updated?|swap|substitute|rewrite|modify|convert|rename|turn|simplify|extend|expand|edit|switch|fix)${IT}${REMARK} (?:with|to|by|for|as|into|so)\\b`,
      'i',
    ),
    'Replace with:',
    'and change it to',
  ),
  row(
    /^(?:and )?(?:(?:it|they) )?(?:(?:should|needs? to|has to|have to) (?:now )?(?:be|read|look like)|now reads?|(?:to|must) read|make (?:it|them)(?: read)?|so (?:that )?(?:it|they) reads?)\b[^.]{0,30}$/i,
    'should read:',
    'and make it',
  ),
  row(
    new RegExp(
      `^(?:[✅✓] ?)?(?:${NEW}|fix|replace(?! §))(?: (?:code|version|text|content|state|implementation|changes?|lines?|block|signature|string|fix|the (?:change|fix|edit)|§))?${REMARK}(?: ?:|\\.?$| [—–-] )`,
      'i',
    ),
    'After:',
    'Required change:',
    'New code (simplified):',
  ),
  row(
    /^(?:and |then )?(?:(?:use|write|put|add|insert)(?: this| these| the following)? (?:instead|in (?:its|their) place)|in (?:its|their) place,? (?:use|write|put|add|insert)|(?:replace|rewrite|change|update) (?:it|them)(?: like (?:this|so))?):?$/i,
    'and put this in its place:',
    'Rewrite it like this:',
  ),
  row(/^(?:→|->|=>|⇒|↓|⬇️?)$/, '→'),
  row(
    /^(?:将其|将它|把它)?(?:替换[为成]|修改[为成后]|改[为成后]|更[改新]为|变[为成]|之后|新代码)|^(?:변경|수정) ?후|^(?:다음으로|아래로|으?로) ?(?:변경|교체|수정)|^(?:変更|修正)後|^(?:заменить на|на|стало|reemplazar (?:con|por)|por|después|depois|substituir por|ersetzen durch|durch|nachher|remplacer par|par|après) ?:/i,
    '替换为：',
    '변경 후:',
  ),
];

/** These join two fences only if the first is introduced as existing code. */
export const LOOSE_CONNECTORS: Wording[] = [
  row(
    /^(?:and |then |now )*(?:replace|change|update|rewrite|swap|modify|convert|wrap|extend|refactor)\b[^]*\b(?:with|to|by|as|into)(?: (?:this|the following|read|be|§))?(?: ?\([^()]*\))?[:.]?$/i,
    'Replace the whole body with:',
    'Change the default to §:',
  ),
  row(/^(?:and )?(?:with|to)\b[^]{0,200}:$/i, 'with a call to the new helper:'),
  row(new RegExp(`^(?:${NEW})\\b(?! (?:this|that|it|the|§|line))[^.]{0,120}:$`, 'i'), 'New handler signature:'),
];

/** Two halves of one sentence, around the first block. They are matched as "lead … link". */
export const SPLIT_SENTENCES: Wording[] = [
  row(
    /\b(?:instead of|in place of|rather than|where it (?:says|reads|has)):? … (?:use|write|put|say):?$/i,
    'Instead of … use',
  ),
  row(/(?:^|[,.] )(?:remove|delete):? … (?:and )?(?:add|insert):?$/i, 'Remove: … Add:'),
];

/** Group 1 is the side. A bare "after" labels the new text, unless it goes on from "Insert". */
export const SPLIT_INSERTS: Wording[] = [
  row(/\b(?:add|insert|put)(?: this| these)?(?: lines?)?:? … (after|before):?$/i, 'Insert … after'),
];

/** "Before the § loop" says where new code goes, unlike "Before the change". */
const BEFORE_A_PLACE = String.raw`before (?:the |each |every )?(?:§|line \d)`;

/** The block that follows is code as it stands now. */
export const BEFORE_CUES: Wording[] = [
  row(
    new RegExp(`(?:^|\\n|[.,:—–] )(?:[❌✗] ?)?(?!${BEFORE_A_PLACE})(?:${OLD})\\b`, 'i'),
    'Find:',
    'Current code (lines 3-9):',
  ),
  row(
    /\b(?:find|locate|look for|search for|currently|existing|current|reads|the lines?|these lines|this (?:line|block))\b/i,
    'After the variant (the lines)',
  ),
  row(/\b(?:replace|change|swap)\b(?![^]*\b(?:with|to|for)\b[^.]{0,20}$)/i, 'Line 4: replace'),
  row(/\bfrom:?$|[将把找][到]?|原来?的?代码|修改前|(?:변경|수정) ?전|기존|(?:変更|修正)前/i, 'Change the call from:'),
];

/** The block that follows is new code, whatever else its sentence says about existing code. */
export const NEW_CODE_CUES: Wording[] = [
  row(
    /(?:^|\n|[,:] )(?:add|insert)\b(?![^]*\b(?:replac|chang|find|locat|currently|reads))/i,
    'Add this after the existing imports:',
    'Before the launch, add:',
  ),
];

/** With one of these and no block after it, an edit has lost its second half. */
export const PROMISES_AFTER: Wording[] = [
  row(/\(the lines?\)$|(?:^|[.:] )(?:the|these|this) lines?:?$|^(?:before|find):?$/i, 'The lines', 'Before:'),
];

/** An order, as against a label that may only describe ("Before:"). */
export const ORDERS: Wording[] = [
  row(
    /\b(?:add|append|insert|prepend|replace|change|update|modify|edit|rewrite|implement|create|write|remove|delete|rename|move|extend|wrap|refactor|define|put|paste|swap|becomes?)\b|添加|修改|替换|新增|创建|추가|수정/i,
    'Add this near the top:',
  ),
];

export const OUTPUT_CUES: Wording[] = [
  row(
    /(?:^|\n)expect(?:ed)?\b[^\n]*$|\b(?:outputs?|prints?|printed|printing|stdout|stderr|responses?|should (?:see|show|give|get|return)|fails? with|ends? with)\b[^.]{0,40}$/i,
    'Expected output:',
    'It prints exactly:',
  ),
];

export const LOOSE_OUTPUT_CUES: Wording[] = [
  row(
    /\b(?:shows?|gives?|says?|lists?|reports?|answers?|writes?|yields?|reads?|results?|lines?|see|get|exactly|in full|namely|word for word)\b/i,
    'It shows these two lines:',
  ),
];

export const EXAMPLE_CUES: Wording[] = [
  row(
    /\b(?:for (?:reference|context|example|comparison)|pattern to (?:follow|mirror|imitate)|mirror|as an example|example usage|usage example|e\.g\.|do not (?:run|copy|use)|don't run|never run|not to be run)[^.]{0,80}$|^(?:examples?|usage|source|reference)\b[^.]{0,60}$/i,
    'For reference:',
    'Do not run this:',
  ),
];

const DELETE = String.raw`(?:^|[,:;—–] |\b(?:then|also|now|and|@) )(?:delete|remove|drop|take out|strip|cut)`;
const NOTHING_STAYS = String.raw`(?![^]*\b(?:so|becomes?|leav\w+|results?|looks? like|reads?|keep\w*|add|replace|instead|should|then|and (?:use|update|change))\b)(?![^]*\b(?:to|with|from):?$)`;
const QUALIFIERS = String.raw`(?: (?!(?:from|in|at|on|of|and)\b)[\w§-]+){0,4}?`;

/** The block is what goes. After "Remove the flag from §:" it is as likely to be what is left, so that is no row. */
export const DELETES: Wording[] = [
  row(
    new RegExp(
      String.raw`${DELETE}${NOTHING_STAYS}(?:(?: this| these)?(?: (?:from|in) @)?${REMARK}:?$|${QUALIFIERS} (?:lines?|blocks?|following|entire|whole)\b)`,
      'i',
    ),
    'Delete the line',
    'In @, remove these two lines:',
    'Remove:',
  ),
  row(
    /\b(?:lines?|block) (?:go|goes)(?: away)?[:.]?$|\b(?:lines?|block|code) to (?:delete|remove):?$|(?:删除|삭제)(?:以下|下面|这|此)?[^。，§]{0,6}$/i,
    'These lines go:',
    'Code to remove:',
    '删除以下代码：',
  ),
];

/** The block is what goes, if it stands in the file. */
export const LOOSE_DELETES: Wording[] = [
  row(
    new RegExp(
      String.raw`${DELETE}${NOTHING_STAYS}${QUALIFIERS} (?:function|method|helper|class|test|import|constant|rule|entry|section|comment|call|definition|declaration|code)s?(?: §)?(?: (?:from|in) @)?${REMARK}[:.]?$`,
      'i',
    ),
    'Remove the old helper:',
    'Delete the unused import from @:',
  ),
  row(new RegExp(String.raw`${DELETE}${NOTHING_STAYS} (?:this|these)\b`, 'i'), 'Remove these from the body:'),
];

/** What follows a lone block that is to be deleted. */
export const DELETES_AFTERWARDS: Wording[] = [
  row(
    /^(?:and |then )?(?:delete|remove) (?:it|them|(?:this|that|these|those) (?:lines?|block))(?: entirely| completely)?(?:\.|$)|^(?:is|are) (?:deleted|removed)\b|^(?:go|goes)(?: away)?\.|^(?:(?:and )?replace (?:it |them )?)?with nothing\b/i,
    'Delete it.',
    'are removed.',
    'with nothing.',
  ),
];

/** `@` stands for the file's path. */
export const CREATES: Wording[] = [
  row(
    /\b(?:create|write|add|make)(?: (?:a|an|the))?(?: new)?(?: [\w-]+){0,2}? (?:file|script|module)(?: (?:at|named|called|in))?[:,]? @|\b(?:create|write):? @|\bcreate\b[^.@]{0,60} (?:at|as) @/i,
    'Create @ with:',
    'Add a new test file @:',
  ),
  row(
    /\bnew file\b[^.@]{0,12}@|@ ?[(—–-] ?(?:new|create)(?: file)?\b(?:\)|:|$)|\bsave (?:this |it |the following )?(?:as|to) @|(?:创建|新建)(?:文件)?[ :：]*@/i,
    'New file: @',
    '@ (new)',
  ),
];

export const APPENDS: Wording[] = [
  row(
    /\bappend(?: (?:this|these|the following)(?: \w+)?| (?:a|the|two|three)(?: [\w§-]+){1,4}?)?(?: to (?:the end of )?(?:@|the file|it))?(?: ?\([^()]*\))?[:.]?$/i,
    'Append to @:',
    'In @, append:',
  ),
  row(
    /\b(?:at|to) the (?:very )?(?:end|bottom) of (?:@|(?:the|this|that) file)(?!'s)(?![^]*\b(?:before|inside|within|above)\b)/i,
    'Add this at the end of @:',
  ),
];

/** With these, "append" or "at the end" does not mean the end of the file, or not for certain. */
export const NOT_THE_FILES_END: Wording[] = [
  row(
    /\b(?:inside|within|or)\b(?! @)|\b(?:in|to) (?:the )?(?:existing )?§(?:,| (?:block|class|function|module|section|list|array|table)\b)|\bbefore (?:the|§)/i,
    'Inside §, append:',
    'In the § block, append:',
    'Create or append to @:',
  ),
];

/** Group 1 is the side. The anchor is the code span, or else the block that follows. */
export const INSERTS_AT_SPAN: Wording[] = [
  row(
    /\b(after|below|under|before|above) (?:the )?(?:existing )?(?:line )?§(?: line| import)?(?: ?\([^()]*\))?(?: in (?:@|the file))?(?:[,:]|\.?$| add| insert)/i,
    'Insert after the line §:',
    'Before §, add:',
  ),
];

export const INSERTS_AT_BLOCK: Wording[] = [
  row(
    /\b(after|below|under|before|above)(?: (?:it|them|(?:this|that|these|those|the following|the)(?: existing)?(?: (?:lines?|block|code))?))?(?: in @)?(?: ?\([^()]*\))?(?:,? (?:add|insert)(?: (?:this|these|the following)(?: \w+)?)?)?[:.]?$/i,
    'After this line:',
    'Add below it:',
  ),
];

export const ADDS: Wording[] = [row(/\b(?:add|insert|put|paste)\b/i, 'insert:')];

export function match(wordings: Wording[], text: string): RegExpExecArray | undefined {
  for (const { pattern } of wordings) {
    const found = pattern.exec(text);
    if (found) return found;
  }
  return undefined;
}

export const says = (wordings: Wording[], text: string): boolean => match(wordings, text) !== undefined;
