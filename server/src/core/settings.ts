import { closest } from 'fastest-levenshtein';
import { CODES, type Code } from './diagnostics/codes';
import { Failure, messageOf } from './failure';
import { DEFAULT_PLAN_GLOBS } from './plan/looks-like-plan';

export const SETTINGS_FILE = 'planstep.json';

export interface Settings {
  plans: string[];
  gate?: string;
  timeout: number;
  setup?: string;
  disable: Code[];
  maxLines?: number;
}

interface Schema {
  type: 'string' | 'number' | 'integer' | 'array';
  description: string;
  items?: { type: 'string'; enum?: string[]; minLength?: number };
  pattern?: string;
  default?: unknown;
  exclusiveMinimum?: number;
}

export const DEFAULT_SETTINGS: Settings = { plans: DEFAULT_PLAN_GLOBS, timeout: 600, disable: [] };

/** The settings as JSON Schema. The schema file and the reference page are made from this. */
export const SETTING_SCHEMAS: Record<keyof Settings, Schema> = {
  plans: {
    type: 'array',
    items: { type: 'string', minLength: 1 },
    default: DEFAULT_SETTINGS.plans,
    description:
      'Globs of markdown files that are plans when they have edits or steps. A glob that starts with `!` excludes files, even those in the shape of a task.',
  },
  gate: { type: 'string', pattern: '\\S', description: 'The gate command, for plans that name none.' },
  timeout: {
    type: 'number',
    exclusiveMinimum: 0,
    default: DEFAULT_SETTINGS.timeout,
    description: 'Seconds that a command may take, unless its step gives a timeout.',
  },
  setup: {
    type: 'string',
    pattern: '\\S',
    description: "A command that prepares a rehearsal's clone, such as `npm ci`.",
  },
  disable: {
    type: 'array',
    items: { type: 'string', enum: Object.keys(CODES).filter((code) => code !== 'plan-limit') },
    default: [],
    description: 'Diagnostic codes to turn off.',
  },
  maxLines: {
    type: 'integer',
    exclusiveMinimum: 0,
    description: 'Warn when a task takes a file past this many lines.',
  },
};

function complaint({ type, items }: Schema, value: unknown): string | undefined {
  if (type === 'string')
    return typeof value === 'string' && value.trim() !== '' ? undefined : 'must be a command, as a string';
  if (type !== 'array')
    return typeof value === 'number' && value > 0 && (type === 'number' || Number.isInteger(value))
      ? undefined
      : `must be ${type === 'number' ? 'a number' : 'a whole number'} above 0`;
  if (!Array.isArray(value) || !value.every((item): item is string => typeof item === 'string' && item !== ''))
    return 'must be a list of strings';
  const stray = value.find((item) => items?.enum && !items.enum.includes(item));
  return stray === undefined
    ? undefined
    : `has no "${stray}" to turn off (the nearest is "${closest(stray, items!.enum!)}")`;
}

/** Checks settings from any source, and names every key and value that is wrong. */
export function checkSettings(values: unknown, source: string): Partial<Settings> {
  if (typeof values !== 'object' || values === null || Array.isArray(values))
    throw new Failure('usage', `${source} must hold a JSON object.`);
  const keys = Object.keys(SETTING_SCHEMAS);
  const entries = Object.entries(values).filter(([key]) => key !== '$schema');
  const problems = entries.flatMap(([key, value]) => {
    if (!keys.includes(key)) return `"${key}" is not a setting (the nearest is "${closest(key, keys)}")`;
    const problem = complaint(SETTING_SCHEMAS[key as keyof Settings], value);
    return problem ? `"${key}" is ${JSON.stringify(value)}, but ${problem}` : [];
  });
  if (problems.length > 0) throw new Failure('usage', `${source}: ${problems.join('; ')}.`);
  return Object.fromEntries(entries);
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
