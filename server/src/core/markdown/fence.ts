import { lineEnd } from '../text/lines';
import type { Span } from '../text/span';
import { Listing, type Fence } from './block';

const MOST_INNER_FENCES = 200;

export function listingOf(info: string, lines: string[], prefix: string): Listing {
  const text = (prefix === '' ? lines : lines.map((line) => withoutPrefix(line, prefix))).join('\n');
  return new Listing(info.trim(), text);
}

function withoutPrefix(line: string, prefix: string): string {
  let at = 0;
  while (at < prefix.length && line[at]?.replace('\u00a0', ' ') === prefix[at]) at++;
  return line.slice(at);
}

/** Whether the text holds an opening fence whose closing fence would also close `marker`. */
export const holdsOwnMarker = (text: string, marker: string): boolean =>
  text.includes(marker) &&
  new RegExp(`^ {0,3}${marker[0]}{${marker.length},}[ \\t]*[^\\s\`~][^\`\\n]*$`, 'm').test(text);

export type Opening = Pick<Fence, 'start' | 'line' | 'depth' | 'quoted' | 'marker' | 'prefix'>;

/** Reads a fence whose end `endOfFence` found. `source` runs from its marker to that end. */
export function fenceFrom(opening: Opening, source: string, flaw: Fence['flaw'], isCutOff: boolean): Fence {
  const [first = '', ...rest] = source.split('\n');
  const listing = listingOf(first.slice(opening.marker.length), isCutOff ? rest : rest.slice(0, -1), opening.prefix);
  return { ...opening, kind: 'fence', end: opening.start + source.length, listing, flaw };
}

/** Finds where the fence that opens at `start` ends. A nested fence is followed to the end that its author meant. */
export function endOfFence(text: string, start: number, marker: string, indent: number): Pick<Fence, 'end' | 'flaw'> {
  let open = 1;
  let inner = 0;
  let firstClose: number | undefined;
  for (let at = text.indexOf(marker, lineEnd(text, start)); at >= 0;) {
    const end = lineEnd(text, at);
    const rest = end - at === marker.length ? '' : text.slice(at, end).replace(marker[0] === '`' ? /^`+/ : /^~+/, '');
    if (startsLine(text, at, indent + 3) && !rest.includes('`')) {
      if (rest.trim() !== '') [open, inner] = [open + 1, inner + 1];
      else if (--open === 0) return inner === 0 ? { end } : { end, flaw: 'nested' };
      else firstClose ??= end;
      if (inner > MOST_INNER_FENCES && firstClose !== undefined) break;
    }
    at = text.indexOf(marker, end);
  }
  return { end: firstClose ?? text.length, flaw: 'unclosed' };
}

function startsLine(text: string, offset: number, mostIndent: number): boolean {
  let at = offset;
  while (offset - at < mostIndent && (text[at - 1] === ' ' || text[at - 1] === '\u00a0')) at--;
  return text[at - 1] === '\n';
}

/** The fence's opening line, which is where findings about it are shown. */
export const openingOf = (fence: Fence, text: string): Span => ({
  start: fence.start,
  end: lineEnd(text, fence.start),
});
