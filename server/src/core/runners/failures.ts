import { messagesOf } from './quoted-source';

/** `other` is any other raised error, panic or crash. */
export type FailureKind = 'assertion' | 'not-defined' | 'module-not-found' | 'syntax' | 'does-not-compile' | 'other';

export interface Failure {
  kind: FailureKind;
  /** The line of output that reports it. */
  line: string;
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

// What kind of line it is. Each is matched at the start of the line, so that the name of a test is never taken for one.
const FAILED_ASSERTION = anyOf(
  /^(?:[\w.$:]+[.:])?(?:Assertion(?:Failed)?(?:Error|Exception)|ComparisonFailure|JestAssertionError|Xunit\.Sdk\.\w+)\b/,
  /^(?:[Ee]rror: )?expect(?:\.\w+)?\(.*\)\.|^assert |^Failed: DID NOT RAISE|^Failed asserting that |^Assert\.\w+\(?\)? [Ff]ail/,
  /^panic: assertion (?:`.*` )?failed|^note: test did not panic|^expected: \S|^expected .* to |^\d+\) Failure:$|^# +Failed test/,
);
const COMPILER_ERROR = anyOf(
  /^error\[E\d+\]: |^(?:\S+(?:\(\d+,\d+\): |:\d+:\d+ - ))?error (?:TS|CS)\d+: |^TS\d+ \[ERROR\]: /,
  /^(?:vet: )?\S+\.go:\d+:\d+: |^\S+\.\w+:\d+(?::\d+)?: (?:fatal )?error: |^\[ERROR\] \S+:\[\d+,\d+\] |^e: \S+\.kts?:/,
  /: undefined reference to /,
);
const RAISED_ERROR = anyOf(
  /^(?:Uncaught |Exception in thread ".*" )?(?:[\w.$:]+[.:])?(?:[A-Z]\w*)?(?:Error|Exception|ResolveMessage)(?: \[\w+\])?(?::|$)/,
  /^(?:error|panic|fatal(?: error)?): |^Cannot find module |^fixture '.*' not found|^Failed: |^thrown: /,
  /: (?:command )?not found$|^Segmentation fault|\(\w+Error\)$|^\S+: No module named /,
);
/** These only sum up or wrap what other lines report. */
const SUMMARY = anyOf(
  /^error: (?:(?:doc)?test (?:run )?failed|Test failed|could not compile|aborting due|Type checking failed|\d+ targets? failed)/,
  /^error: script ".*" exited|^ImportError: Failed to import test module|ld returned \d+ exit status/,
);

// What the line says.
const CAUSES: [FailureKind, RegExp][] = [
  [
    'module-not-found',
    anyOf(
      /Cannot find (?:module|package)|No module named|Module not found|Failed to (?:resolve import|load url)|Could not resolve/,
      /unresolved import|can't find crate|file not found for module|undeclared crate or module|unlinked crate/,
      /is not in (?:std|GOROOT)|no required module provides|package \S+ does not exist|cannot load such file|\.h(?:pp)?: No such file/,
    ),
  ],
  [
    'not-defined',
    anyOf(
      /is not (?:defined|a function|a constructor)|does not provide an export|Export named .* not found|Can't find variable/,
      /(?<!'NoneType' object )has no attribute|cannot import name|does not have the attribute|uninitialized constant/,
      /Cannot find name|has no exported member|does not exist (?:on type|in the current context)|CS(?:0117|0246|1061)/,
      /cannot find (?:function|value|type|macro|struct|trait|symbol)|no (?:method|field|variant|function)\b.*(?:named|on type)/,
      /unresolved import `\w+::|undeclared|has no field named|undefined(?::| \(type| reference| method| local)|unknown field/,
      /was not declared|implicit declaration|[Uu]nresolved reference/,
    ),
  ],
  [
    'syntax',
    anyOf(
      /^(?:Syntax|Indentation|Tab)Error\b(?!.*(?:export|JSON))|syntax error|invalid JS syntax|Transform failed|^error: Unexpected /,
      /(?:^error|\.go:\d+:\d+): expected .*found|unclosed delimiter|TS1\d{3}\b|'.' expected$|not a statement$|illegal start of/,
    ),
  ],
];
/** A test may report these as it does a failed assertion, but they are faults of its surroundings. */
const SURROUNDINGS = /connection refused|ECONNREFUSED|address already in use|no such host|executable file not found/i;

const NODE_TAP_FAILURE = /^( +)failureType: '(\w+)'\n((?:\1(?!\.\.\.$).*\n|\n)*)/gm;
const RUST_PANIC = /^ *thread '.*' (?:\(\d+\) )?panicked at .*:\n *(.*)/gm;
const RUBY_ERROR = /^( +[\w:]+Error:)\n +/gm;
const GO_MESSAGE = /^\S+_test\.go:\d+:(?: |$)/;
const PYTEST_RECAP = /^(?:FAILED|ERROR) \S+::.*? - (.*)/gm;

/** The failures that an output reports, in order. A line may give two kinds, as a compiler's "cannot find" does. */
export function readFailures(output: string): Failure[] {
  return messagesOf(output).flatMap((text) => {
    const failures = failuresIn(withOneLineErrors(text));
    if (failures.length > 0) return failures;
    return failuresIn([...text.matchAll(PYTEST_RECAP)].map(([, message]) => message).join('\n'));
  });
}

/** The line that best says why a command failed. */
export function firstError(output: string): string | undefined {
  const lines = (): string[] => messagesOf(output).flatMap((text) => text.split('\n'));
  return (
    readFailures(output)[0]?.line ??
    lines()
      .find((line) => /\b(?:error|fail(?:ed)?|not ok)\b/i.test(line))
      ?.trim()
  );
}

/** Some runners put an error's class and its message on separate lines. */
function withOneLineErrors(text: string): string {
  return text
    .replace(NODE_TAP_FAILURE, (_, _indent, type: string, fields: string) => {
      if (/^(?:subtestsFailed|cancelledByParent)$/.test(type) || /^ +exitCode: /m.test(fields)) return '';
      const [, quoted, block] = /^ +error: (?:['"`](.*)['"`]$|\|-\n +(.*))/m.exec(fields) ?? [];
      return `${/^ +name: '(\w+Error)'/m.exec(fields)?.[1] ?? 'Error'}: ${quoted ?? block ?? type}\n`;
    })
    .replace(RUST_PANIC, 'panic: $1')
    .replace(RUBY_ERROR, '$1 ');
}

function failuresIn(text: string): Failure[] {
  const goTestFailed = /^ *--- FAIL: /m.test(text);
  const lines = text.split('\n');
  return lines.flatMap((whole, at) => {
    const line = whole.replace(/^(?:E {3,}|# (?! *Failed test))/, '').trim();
    // rustc gives a syntax error no code, but points to its place.
    const isCompiler = COMPILER_ERROR.test(line) || (line.startsWith('error: ') && /^ *--> /.test(lines[at + 1] ?? ''));
    const isAssertion = FAILED_ASSERTION.test(line) || (goTestFailed && GO_MESSAGE.test(line));
    return kindsOf(line, isCompiler, isAssertion).map((kind) => ({ kind, line }));
  });
}

function kindsOf(line: string, isCompiler: boolean, isAssertion: boolean): FailureKind[] {
  if (isAssertion) return [SURROUNDINGS.test(line) ? 'other' : 'assertion'];
  if (SUMMARY.test(line) || !(isCompiler || RAISED_ERROR.test(line))) return [];
  const causes = CAUSES.filter(([, pattern]) => pattern.test(line)).map(([kind]) => kind);
  if (isCompiler) return [...causes, 'does-not-compile'];
  return causes.length > 0 ? causes : ['other'];
}
