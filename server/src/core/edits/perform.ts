import type { Change } from '../plan/plan';
import { splice, type Splice } from '../text/span';
import { ABSENT, type Content } from '../workspace';
import { locate, type Obstacle } from './locate';

export interface Performed {
  content: Content;
  /** Unless the change is to the file as a whole. */
  splice?: Splice;
}

export const createdText = ({ after, endsFile }: Change): string => (after === '' || endsFile ? after : `${after}\n`);

export const whyUnusable = (content: Content): string =>
  content.kind === 'unusable' ? content.reason : content.kind === 'folder' ? 'is a folder' : 'does not exist';

export const NOT_UTF8 = 'is not UTF-8, so the new text cannot be written in its encoding; convert it to UTF-8';

const noFile = (reason: string): Obstacle => ({ state: 'no-file', reason });

/** The file after one change, or why the change cannot be made. A rename takes two files, and is not made here. */
export function perform(change: Change, content: Content): Performed | Obstacle {
  const { kind, before, after, executable } = change;
  if (content.kind === 'absent' && kind === 'create')
    return { content: { kind: 'text', text: createdText(change), executable } };
  if (content.kind !== 'text') return noFile(whyUnusable(content));
  if (kind === 'create') return noFile('already exists with other content, and is never overwritten');
  if (kind === 'chmod') return { content: { ...content, executable } };
  if (kind === 'delete-file') {
    const isAsQuoted = before === '' || content.text.trim() === before.trim();
    return isAsQuoted ? { content: ABSENT } : noFile('holds other text than the diff deletes');
  }
  const location = locate(change, content.text);
  if (location.state !== 'ready') return location;
  if (content.legacy && [...after].some((character) => character > '\x7f' && !before.includes(character)))
    return noFile(NOT_UTF8);
  return { content: spliced(content, location.splice), splice: location.splice };
}

export function spliced(content: Content, change: Splice): Content {
  return content.kind === 'text' ? { ...content, text: splice(content.text, change), raw: undefined } : content;
}
