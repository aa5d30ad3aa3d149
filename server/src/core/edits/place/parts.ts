// A block may hold code for several places, each under a comment that says where: "// Add to the Cart class:".
import { MarkdownParser } from '../../markdown/parser';
import { hasProse } from '../../markdown/block';
import { readDirections } from '../../plan/edits/directions';
import { pathComment } from '../../plan/edits/in-fence';
import { pathsIn } from '../../plan/path-mentions';
import type { Directions } from '../../plan/plan';
import { indentOf } from '../../text/lines';

export interface Part {
  code: string;
  directions: Directions;
  /** The files that its comment names. */
  paths: string[];
}

const COMMENT = /^\s*(?:\/\/|#) (.{3,200})$/;
const INSTRUCTION = new RegExp(
  [
    String.raw`(?:add|insert|append|put|place)(?: (?:this|these|the following|new|a|an))?(?: \w+)? (?:to|at|in|into|inside|after|before|near|below|above)\b`,
    String.raw`(?:add|insert|append) (?:this|these|the following|imports?)\b`,
    String.raw`(?:replace|remove|delete|change|update) (?:lines? \d|this\b|these\b|the (?:existing|following|old)\b|.*:$)`,
    String.raw`(?:in|inside|after|before|at|near|around) .*:$`,
    String.raw`(?:before|after|old|new|from|to|with)(?: \(.*\))?:$`,
    String.raw`.*\b(?:around|near|at|after) line \d`,
  ]
    .map((source) => `^${source}`)
    .join('|'),
  'i',
);

export const withoutPathComment = (code: string): string => (pathComment(code) ? code.replace(/^\s*.*\n*/, '') : code);

/** The block cut at each such comment, which is no part of the code. `outer` is what the plan's prose says. */
export function partsOf(code: string, outer: Directions): Part[] {
  const lines = withoutPathComment(code).split('\n');
  const outermost = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, indentOf(line).length) : least),
    Infinity,
  );
  const parts = [{ words: [] as string[], lines: [] as string[] }];
  lines.forEach((line, at) => {
    const words = indentOf(line).length === outermost ? COMMENT.exec(line)?.[1] : undefined;
    const part = parts.at(-1)!;
    const goesOn = COMMENT.test(lines[at - 1] ?? '') && part.lines.length > 0;
    if (words === undefined || goesOn || !INSTRUCTION.test(words)) part.lines.push(line);
    else if (part.lines.every((other) => other.trim() === '')) part.words.push(words);
    else parts.push({ words: [words], lines: [] });
  });
  return parts.map(({ words, lines: own }) => ({
    code: own
      .join('\n')
      .replace(/^\s*\n/, '')
      .trimEnd(),
    ...(words.length > 0 ? readComment(words.join('. '), outer) : { directions: outer, paths: [] }),
  }));
}

function readComment(words: string, outer: Directions): Omit<Part, 'code'> {
  const blocks = new MarkdownParser().parse(words).blocks.filter(hasProse);
  const own = readDirections(blocks);
  const paths = blocks.flatMap(({ prose }) => pathsIn(prose).map(({ path }) => path));
  const namesPlace = own.scopes.length > 0 || own.anchor !== undefined || own.edge !== undefined;
  // "In the loop:" gives a place too, though not one that can be found.
  const isVague = !namesPlace && paths.length === 0 && !/\bimports?\b|^add these\b/i.test(words);
  const directions = namesPlace
    ? own
    : {
        ...outer,
        isSketch: own.isSketch,
        rewrites: own.rewrites || outer.rewrites,
        removes: own.removes || outer.removes,
      };
  return { directions: { ...directions, isVague }, paths };
}
