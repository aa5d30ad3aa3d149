import { stripVTControlCharacters } from 'node:util';
import { visible } from '../../core/text/visible';

/** Fields that name something to the server or the file system, and are not for reading. */
const EXACT = new Set(['uri', 'file', 'root', 'folder', 'key', 'comparison', 'previews', 'report']);

/** A view in which no text can hide, reorder or restyle what stands beside it. */
export function shown<View>(view: View): View {
  if (typeof view === 'string') return visible(view) as View;
  if (Array.isArray(view)) return view.map(shown) as View;
  if (typeof view !== 'object' || view === null) return view;
  const fields = Object.entries(view).map(([name, value]: [string, unknown]) => [
    name,
    EXACT.has(name) ? value : shown(value),
  ]);
  return Object.fromEntries(fields) as View;
}

/** Output without its colours. A line that redraws itself becomes several. */
export const plainOutput = (output: string): string => stripVTControlCharacters(output).replace(/\r\n?/g, '\n');
