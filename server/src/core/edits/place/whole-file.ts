import { elisionsIn } from '../../plan/edits/left-out';
import { languageOfPath } from '../../syntax/languages';
import type { Outline } from '../../syntax/outline';
import { gapsIn } from './gaps';
import { partsOf } from './parts';
import { LEFT_OUT, NoPlace, SKETCH, type BlockToPlace, type Move } from './site';

/** The block as all that a file holds. `text` is undefined for a file that is not there yet. */
export function placeAsWholeFile({ code, path, directions, syntax }: BlockToPlace, text: string | undefined): Move[] {
  if (text?.trim() === code.trim()) return [];
  if (directions.isSketch) throw new NoPlace(SKETCH);
  const language = languageOfPath(path);
  const outline = language && syntax.file(language, code);
  const source = outline?.holds === 'declarations' ? outline : undefined;
  if ((source ? gapsIn(source, '') : elisionsIn(code)).length > 0) throw new NoPlace(LEFT_OUT, 0, 'partial');
  const isFragment = /^\n*[ \t]/.test(code) || (source && (!isWhole(source) || partsOf(code, directions).length > 1));
  if (isFragment) throw new NoPlace('it is not a whole file');
  const says = text ? 'replaces the whole file' : 'is the whole file';
  return [{ start: 0, end: text?.length ?? 0, text: `${code}\n`, says }];
}

function isWhole({ items, errors, language }: Outline): boolean {
  if (errors.length > 0 || items.some(({ isMember }) => isMember)) return false;
  if (language.needsPreamble) return items[0]?.role === 'preamble';
  return items.length === 0 || items.some(({ role }) => role !== 'statement');
}
