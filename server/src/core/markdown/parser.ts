import { LRUCache } from 'lru-cache';
import { LIMITS } from '../limits';
import { countLineEnds } from '../text/lines';
import type { Block } from './block';
import { endOfFence, fenceFrom, type Opening } from './fence';
import { readFrontMatter } from './front-matter';
import { readSection, type Section } from './section';
import { PastLimit } from './syntax-tree';

export interface Markdown {
  blocks: Block[];
  /** The top-level fields of one line, by lower-case name. */
  frontMatter: Map<string, string>;
  /** Why nothing was read, when the text is past a limit. */
  refusal?: string;
}

const FENCE_OPENING = /`{3,}(?=[^`\n]*(?:\n|$))|~{3,}/y;
// A line that starts at the margin in one of these ways closes every paragraph, list item and quote above it.
const SECTION_END = /\n(?=```[^`\n]*$|````|~~~|#{1,6}\s|[-*+][ \t\u00a0]+\S|\d{1,9}[.)] +\[.\])|\n[ \t]*\n(?=\S)/gm;
// A number starts an item only after another; after text it may be a wrapped line.
const NUMBERED = /\d{1,9}[.)][ \t]/y;
const NUMBERED_SECTION_END = new RegExp(`${SECTION_END.source}|\\n(?=${NUMBERED.source})`, 'gm');

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/**
 * Reads markdown as a flat list of blocks. The text is cut into sections, which remark parses one by one and which are
 * remembered. So a keystroke parses one section again, and the others keep their `Prose` and `Listing` objects.
 */
export class MarkdownParser {
  private readonly sections = new LRUCache<string, Section>({
    maxSize: 3 * LIMITS.planBytes,
    sizeCalculation: (_, source) => source.length + 100,
  });

  /** Takes text with LF line ends and no byte order mark. */
  parse(text: string): Markdown {
    const { length, fields } = readFrontMatter(text);
    try {
      return { blocks: this.blocksFrom(text, length), frontMatter: fields };
    } catch (error) {
      if (!(error instanceof PastLimit)) throw error;
      return { blocks: [], frontMatter: fields, refusal: error.message };
    }
  }

  private blocksFrom(text: string, first: number): Block[] {
    const blocks: Block[] = [];
    let line = 1 + countLineEnds(text.slice(0, first));
    for (let start = first; start < text.length;) {
      const section = text[start] === '\n' ? { blocks: [], end: start + 1 } : this.sectionAt(text, start);
      for (const block of section.blocks) {
        blocks.push({ ...block, start: start + block.start, end: start + block.end, line: line + block.line });
      }
      line += countLineEnds(text.slice(start, section.end));
      start = section.end;
    }
    return blocks;
  }

  private sectionAt(text: string, start: number): { blocks: Block[]; end: number } {
    const marker = matchAt(FENCE_OPENING, text, start)?.[0];
    if (marker) return this.fenceAt(text, start, { start: 0, line: 0, depth: 0, quoted: false, marker, prefix: '' });

    const ending = matchAt(NUMBERED, text, start) ? NUMBERED_SECTION_END : SECTION_END;
    const end = matchAt(ending, text, start)?.index ?? text.length;
    const source = text.slice(start, end);
    const { blocks, openFence, openComment } = this.remembered(source, readSection);
    if (openFence) {
      const fence = this.fenceAt(text, start, openFence);
      return { blocks: [...blocks, ...fence.blocks], end: fence.end };
    }
    if (openComment === undefined) return { blocks, end };
    const close = text.indexOf('-->', start + openComment);
    return { blocks, end: close < 0 ? text.length : close + '-->'.length };
  }

  /** A fence's body is plain text, so only its end has to be found. */
  private fenceAt(text: string, origin: number, opening: Opening): { blocks: Block[]; end: number } {
    const start = origin + opening.start;
    const { end, flaw } = endOfFence(text, start, opening.marker, opening.prefix.length);
    const isCutOff = flaw === 'unclosed' && end === text.length;
    const source = text.slice(start, end);
    const read = (own: string): Section => ({ blocks: [fenceFrom(opening, own, flaw, isCutOff)] });
    const { blocks } = flaw || opening.start > 0 ? read(detached(source)) : this.remembered(source, read);
    return { blocks, end };
  }

  private remembered(source: string, read: (source: string) => Section): Section {
    const known = this.sections.get(source);
    if (known) return known;
    const own = detached(source);
    const section = read(own);
    this.sections.set(own, section);
    return section;
  }
}

/**
 * A slice keeps the whole of its text alive, which in a cache would be once for every keystroke. A copy made this way
 * also takes one byte for each character where it can, though a dash elsewhere in the plan needs two.
 */
const detached = (slice: string): string => JSON.parse(JSON.stringify(slice)) as string;
