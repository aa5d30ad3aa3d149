export interface Location {
  path: string;
  line: number;
  column: number;
}

// `a.js:3:7`, `a.ts(3,7)` and Python's `"a.py", line 3`.
const LOCATION =
  /(?<![\w@./\\-])(?:file:\/\/)?((?:[A-Za-z]:)?[\w@./\\-]{1,300}\.\w+)(?::(\d+)(?::(\d+))?|\((\d+),(\d+)\)|", line (\d+))/g;

/** The places in files that a command's output names. */
export const locationsIn = (text: string): { start: number; end: number; location: Location }[] =>
  [...text.matchAll(LOCATION)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    location: {
      path: match[1]!,
      line: Number(match[2] ?? match[4] ?? match[6]),
      column: Number(match[3] ?? match[5] ?? 1),
    },
  }));
