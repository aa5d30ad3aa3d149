/** How tools announce an error or a warning. A test that is merely named after one is neither. */
const SIGNS = {
  warning: [
    /(?:^|[:\])] )\s*warning(?:\[[\w-]+\]| [A-Z]+\d+)?(?::| -|$)/i,
    /\b[A-Z]\w*Warning(?::|\b.*:)|\bWARN(?:ING)?\b|^npm warn\b|\[warn(?:ing)?\]|^warn:|^Warning\b|^Note: .*\b(?:deprecated|unchecked)/,
    /^\s*\d+:\d+\s+warning\b|\b[1-9]\d* warnings?\b|\bwarnings summary\b/,
    /^(?:Use of uninitialized|Argument .* isn't numeric|Useless use|"my" variable|Subroutine \w+ redefined|Name ".*" used only once|Odd number of|Scalar value|Wide character)\b.* line \d+/,
  ],
  error: [
    /(?:^|[:\])] |- )\s*(?:fatal )?error(?:\[[\w-]+\]| [A-Z]+\d+)?(?::|$)|^fatal:/i,
    /^\s*(?:[\w.]+\.)?(?:[A-Z]\w*)?(?:Error|Exception)(?: \[\w+\])?:|^\s*\[?ERROR\b|^npm (?:ERR!|error)|^Traceback \(most|^panic:/,
    /^\s*\d+:\d+\s+error\b|\b[1-9]\d* errors?\b/,
  ],
};
const TEST_NAME = /^\s*(?:ok\b|[✔✓√▶]|# Subtest:|test \S+ \.\.\. ok$|=== RUN|--- PASS|PASS\b)/;

export type Noise = keyof typeof SIGNS;

/** Cheap cues for the lines worth a closer look. */
export const NOISE_CUES: Record<Noise, RegExp> = {
  warning: /warn|^Note: | line \d+[.,]/gim,
  error: /err(?:or|!)|exception|^fatal|^traceback|^panic/gim,
};

export const isNoise = (kind: Noise, line: string): boolean =>
  !TEST_NAME.test(line) && SIGNS[kind].some((sign) => sign.test(line));

const DID_NOT_START =
  /: (?:command )?not found$|\bcd: .*: (?:No such file|can't cd)|\bMissing script\b|No rule to make target|no such (?:sub)?command|: can't open file |: cannot open \S+: No such|^Could not find '|No module named (?:pytest|unittest)$|file or directory not found:|no test target named|^(?:ba)?sh: .*(?:No such file or directory|syntax error)/m;

/** The line that shows a command never got as far as the work, if there is one. */
export function didNotStart(output: string): string | undefined {
  return output.split('\n').find((line) => line.length < 500 && DID_NOT_START.test(line));
}
