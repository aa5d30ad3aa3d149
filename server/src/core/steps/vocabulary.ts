import { wordSet } from '../text/words';
import type { Token } from './tokens';

/** The phrases that rules share. */
export const PHRASES: Record<string, string> = {
  run: '[first|now|next|finally] (run|re-run|rerun|execute)',
  it: '[it|they|[the] command|[the|its] output] {must}',
  must: '[should|must|will] [now|still]',
  is: 'is|are|be',
  tests: 'tests|test|test cases|cases|specs|doctests',
  suite: '[test] (suite|suites)|packages|subtests',
  which: 'existing|selected|focused|targeted|full|whole|unit',
  tool: 'build|compilation|lint|linter|linting|vet|typecheck|type check|type checking',
  pass: 'pass|passes|passed|passing|[{is}] green',
  fail: 'fail|fails|failed|failing|[{is}] red',
  skipped: '[{is}] (skipped|ignored)',
  prints: 'prints|print|outputs',
  reports: 'reports|report|shows|show|contains|contain|includes|include|mentions|mention|says|say',
  not: '(does|do|should|must) not',
  missing: '[{is}] (undefined|not [yet] defined) [yet]|(does|do) not exist [yet]',
};

/** They would change which tests are meant, in a way that no output shows. */
const NO_TOPIC = wordSet(`
  all the every both any some most few several many none not new old other these those added updated remaining failing
  passing previous relevant affected related test tests existing selected focused targeted full whole unit with`);

const oneOf =
  (...keys: string[]) =>
  ({ key }: Token): boolean =>
    keys.includes(key);

const isNumber = oneOf('<number>');
const isText = (token: Token): boolean =>
  oneOf('<code>', '<mention>', '<command>', '<quote>')(token) && token.items!.length === 1;

/** Which tokens each slot takes. */
export const SLOTS = {
  count: isNumber,
  before: isNumber,
  added: isNumber,
  removed: isNumber,
  duration: oneOf('<duration>'),
  command: oneOf('<command>'),
  edits: oneOf('<edits>'),
  block: oneOf('<block>'),
  name: oneOf('<code>'),
  names: oneOf('<code>', '<codes>'),
  value: oneOf('<code>', '<mention>', '<quote>'),
  text: isText,
  texts: oneOf('<code>', '<codes>', '<mention>', '<command>', '<quote>'),
  lines: oneOf('<sequence>'),
  topic: ({ key }: Token): boolean => key === '<code>' || (/^[a-z][\w-]{2,}$/.test(key) && !NO_TOPIC.has(key)),
};

export const SLOT_MEANINGS =
  '{count}, {before}, {added} and {removed} are numbers. {command}, {name} and {text} are code spans, and {names} and {texts} lists of them. ' +
  '{text} and {value} may stand in quotation marks. {lines} are code spans joined by "then", {block} is the fence that follows, ' +
  '{edits} are ids such as "L1 then L2" or "L1 to L3", {duration} is a number with ms, s or min, and {topic} is one word.';
