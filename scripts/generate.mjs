// Writes the reference files from the tables in the source, so that neither can drift from the other.
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { toJSONSchema } from 'zod/mini';
import { COMMON_FLAGS } from '../server/src/cli/command.ts';
import { guideFor, guideText, usageOf } from '../server/src/cli/guide.ts';
import { COMMANDS } from '../server/src/cli/table.ts';
import { CODES } from '../server/src/core/diagnostics/codes.ts';
import { printedGrammar } from '../server/src/cli/printed-grammar.ts';
import { FAILURES } from '../server/src/core/failure.ts';
import { SETTINGS_FILE, SETTINGS_SCHEMA } from '../server/src/core/settings.ts';

const SETTING_SCHEMAS = toJSONSchema(SETTINGS_SCHEMA, { target: 'draft-07' }).properties;

const absolute = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const code = (text) => `\`${text}\``;
const fence = (text, language) => `\`\`\`${language}\n${text}\n\`\`\``;
const WRITTEN = '<!-- Written by `npm run generate`. -->';
const page = (title, ...parts) => [`# ${title}`, WRITTEN, ...parts].join('\n\n');

const flagLine = ({ name, value, choices, repeatable, description }) =>
  `- ${code(`--${name}${value ? ` ${choices?.join('|') ?? value}` : ''}`)}: ${description}${repeatable ? '; may be repeated' : ''}`;

const linesOf = (command) => [
  ...command.arguments.map(({ name, description }) => `- ${code(name.toUpperCase())}: ${description}`),
  ...command.flags.map(flagLine),
];

/** What several commands take with one meaning is explained once. */
const SHARED = new Set(COMMANDS.flatMap(linesOf).filter((line, at, all) => all.indexOf(line) !== at));

function commandSection(command) {
  const shared = command.flags.filter((flag) => SHARED.has(flagLine(flag))).map(({ name }) => code(`--${name}`));
  return [
    `### ${code(usageOf({ ...command, flags: [] }).replace('planstep ', ''))}`,
    `${command.summary}${shared.length > 0 ? ` Takes ${shared.join(', ')}.` : ''}`,
    linesOf(command)
      .filter((line) => !SHARED.has(line))
      .join('\n'),
  ];
}

const cliPage = () =>
  page(
    'The command line',
    'The CLI never prompts. A path is looked for from the current folder, then from the root. Every command takes:',
    COMMON_FLAGS.map(flagLine).join('\n'),
    'Several take:',
    [...SHARED].join('\n'),
    '## Commands',
    ...COMMANDS.flatMap(commandSection),
    '## JSON',
    'Every object has `ok` and `version`, and `warnings` if there are any. Lines count from 1. A failure adds `error`, with `code`, `type`, `message`, `recoverable`, and the commands that help as `suggestions`. [Agents](agents.md) shows what `status` and `run` answer.',
    '## Exit statuses',
    'The exit status equals `error.code`. Warnings, nothing left to change, `ready-to-commit` and `status` on a stale plan exit 0. Where several apply, the first of 80, 92, 85, 90 and 95 wins.',
    Object.entries(FAILURES)
      .map(([type, { code: exit, meaning }]) => `- ${exit} ${code(type)}: ${meaning}`)
      .join('\n'),
  );

const settingsPage = () =>
  page(
    'Settings',
    `${code(SETTINGS_FILE)} at the root holds a project's settings, for the editor and the CLI alike. Every key is optional. A wrong key or value is named in an error (exit 80).`,
    fence(JSON.stringify({ gate: 'npm test', setup: 'npm ci', disable: ['line-limit'] }), 'json'),
    'A `$schema` key may point to [its schema](../schemas/planstep.schema.json). A list replaces its default.',
    ...Object.entries(SETTING_SCHEMAS).flatMap(([key, { description, default: fallback }]) => [
      `## ${key}`,
      `${description}${fallback === undefined ? '' : ` Default: ${code(JSON.stringify(fallback))}.`}`,
    ]),
  );

const diagnosticsPage = () =>
  page(
    'Diagnostics',
    'Only an error makes `check` fail. To turn one off, add its code to [`disable`](settings.md#disable); an edit that does not fit is still never applied.',
    ...Object.entries(CODES).flatMap(([name, { cause, fix }]) => [`## ${name}`, `${cause} **Fix:** ${fix}`]),
  );

const settingsSchema = () =>
  JSON.stringify(
    {
      $schema: 'http://json-schema.org/draft-07/schema#',
      title: SETTINGS_FILE,
      type: 'object',
      additionalProperties: false,
      properties: { $schema: { type: 'string' }, ...SETTING_SCHEMAS },
    },
    undefined,
    2,
  );

/** Only its last section is written here. */
function taskFormatPage() {
  const heading = '\n## The grammar\n';
  const [byHand] = readFileSync(absolute('docs/task-format.md'), 'utf8').split(heading);
  const { notation, rules } = printedGrammar();
  const examples = Object.entries(rules).map(([topic, rows]) =>
    [`# ${topic}`, ...rows.map(({ example }) => example)].join('\n'),
  );
  return [
    `${byHand}${heading}\n${WRITTEN}`,
    `${notation[0]} Here is one example of each clause. \`planstep guide --human\` and [llms.txt](../llms.txt) give all its variants.`,
    fence(examples.join('\n\n'), 'text'),
  ].join('\n\n');
}

export const GENERATED = {
  'docs/task-format.md': taskFormatPage,
  'llms.txt': () => guideText(guideFor(COMMANDS)),
  'schemas/planstep.schema.json': settingsSchema,
  'docs/cli.md': cliPage,
  'docs/settings.md': settingsPage,
  'docs/diagnostics.md': diagnosticsPage,
};

export async function render(path) {
  const text = GENERATED[path]();
  const filepath = absolute(path);
  return path.endsWith('.txt') ? `${text}\n` : format(text, { ...(await resolveConfig(filepath)), filepath });
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  for (const path of Object.keys(GENERATED)) {
    mkdirSync(dirname(absolute(path)), { recursive: true });
    writeFileSync(absolute(path), await render(path));
  }
}
