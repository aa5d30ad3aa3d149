import { closest } from 'fastest-levenshtein';
import * as z from 'zod/mini';
import { CODES, type Code } from './diagnostics/codes';
import { Failure, messageOf } from './failure';
import { DEFAULT_PLAN_GLOBS } from './plan/looks-like-plan';
import { unique } from './text/words';

export const SETTINGS_FILE = 'planstep.json';

export interface Settings {
  plans: string[];
  gate?: string;
  timeout: number;
  setup?: string;
  disable: Code[];
  maxLines?: number;
}

export const DEFAULT_SETTINGS: Settings = { plans: DEFAULT_PLAN_GLOBS, timeout: 600, disable: [] };

const LIST = 'must be a list of strings';
const COMMAND = 'must be a command, as a string';
const OPTIONAL_CODES = (Object.keys(CODES) as Code[]).filter((code) => code !== 'plan-limit');

const command = z.string(COMMAND).check(z.regex(/\S/, COMMAND));
const code = z.enum(OPTIONAL_CODES, {
  error: ({ input }) =>
    typeof input === 'string'
      ? `has no "${input}" to turn off (the nearest is "${closest(input, OPTIONAL_CODES)}")`
      : LIST,
});
const aboveZero = (number: (error: string) => z.ZodMiniNumber, noun: string): z.ZodMiniNumber =>
  number(`must be ${noun} above 0`).check(z.positive(`must be ${noun} above 0`));

const setting = <Schema extends z.ZodMiniType>(schema: Schema, description: string, fallback?: unknown) =>
  z.optional(schema.check(z.meta(fallback === undefined ? { description } : { description, default: fallback })));

/** The schema file and the reference page are made from this. */
export const SETTINGS_SCHEMA = z.strictObject({
  plans: setting(
    z.array(z.string(LIST).check(z.minLength(1, LIST)), LIST),
    'Globs of markdown files that are plans when they have edits or steps. A glob that starts with `!` excludes files, even those in the shape of a task.',
    DEFAULT_SETTINGS.plans,
  ),
  gate: setting(command, 'The gate command, for plans that name none.'),
  timeout: setting(
    aboveZero(z.number, 'a number'),
    'Seconds that a command may take, unless its step gives a timeout.',
    DEFAULT_SETTINGS.timeout,
  ),
  setup: setting(command, "A command that prepares a rehearsal's clone, such as `npm ci`."),
  disable: setting(z.array(code, LIST), 'Diagnostic codes to turn off.', DEFAULT_SETTINGS.disable),
  maxLines: setting(aboveZero(z.int, 'a whole number'), 'Warn when a task takes a file past this many lines.'),
});

/** Checks settings from any source, and names every key and value that is wrong. */
export function checkSettings(values: unknown, source: string): Partial<Settings> {
  if (typeof values !== 'object' || values === null || Array.isArray(values))
    throw new Failure('usage', `${source} must hold a JSON object.`);
  const given = Object.fromEntries(Object.entries(values).filter(([key]) => key !== '$schema'));
  const { data, error } = SETTINGS_SCHEMA.safeParse(given);
  if (!error) return data;
  const keys = Object.keys(SETTINGS_SCHEMA.shape);
  const problems = error.issues.flatMap((issue) => {
    if (issue.code === 'unrecognized_keys')
      return issue.keys.map((key) => `"${key}" is not a setting (the nearest is "${closest(key, keys)}")`);
    const key = String(issue.path[0]);
    return `"${key}" is ${JSON.stringify(given[key])}, but ${issue.message}`;
  });
  throw new Failure('usage', `${source}: ${unique(problems).join('; ')}.`);
}

export function parseSettings(text: string): Partial<Settings> {
  let values: unknown;
  try {
    values = JSON.parse(text);
  } catch (error) {
    throw new Failure('usage', `${SETTINGS_FILE} is not valid JSON: ${messageOf(error)}`);
  }
  return checkSettings(values, SETTINGS_FILE);
}
