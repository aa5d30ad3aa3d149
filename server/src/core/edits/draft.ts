import { IndexedText } from '../text/indexed-text';
import { splice, type Splice } from '../text/span';
import type { Content } from '../workspace';

export type DraftText = string | IndexedText;

/** A file while its edits are tried one after another. */
export type Draft = Exclude<Content, { kind: 'text' }> | { kind: 'text'; text: DraftText; legacy?: boolean };

// Below these, a search and a copy of the whole text for each edit is cheaper than an index.
const MANY_EDITS = 100;
const LONG_TEXT = 20_000;

export const draftOf = (content: Draft, edits: number): Draft =>
  isContent(content) && content.kind === 'text' && edits >= MANY_EDITS && content.text.length >= LONG_TEXT
    ? { kind: 'text', text: IndexedText.of(content.text), legacy: content.legacy }
    : content;

/** A file that no edit has touched stays the same object, by which its judgements are remembered. */
export const contentOf = (draft: Draft): Content =>
  isContent(draft) ? draft : { kind: 'text', text: draft.text.slice(), legacy: draft.legacy };

const isContent = (draft: Draft): draft is Content => draft.kind !== 'text' || typeof draft.text === 'string';

export const textIn = (draft: Draft): DraftText | undefined => (draft.kind === 'text' ? draft.text : undefined);

export const spliced = (text: DraftText, change: Splice): DraftText =>
  typeof text === 'string' ? splice(text, change) : text.spliced(change);
