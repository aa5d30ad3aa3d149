import { appendFileSync, existsSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Failure, messageOf } from '../core/failure';
import { masked, secretsIn } from '../core/text/mask';
import type { Context, Input } from './command';

/** The file that a flag names. It is looked at before the work starts, so that a wrong path costs no time. */
export function reportFileOf(input: Input, { cwd }: Context, flag: string): string | undefined {
  const name = input.text(flag);
  if (!name) return undefined;
  const file = path.resolve(cwd, name);
  if (!existsSync(path.dirname(file)))
    throw new Failure('usage', `--${flag}: the folder ${path.dirname(file)} does not exist.`);
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new Failure('usage', `--${flag} takes a file, and ${file} is a folder.`);
  return file;
}

/** Replaces the file, unless it is a GitHub job's summary, to which other commands write as well. */
export function writeReport(file: string, report: string, env = process.env): void {
  const text = masked(report, secretsIn(env));
  const isSummary = env.GITHUB_STEP_SUMMARY !== undefined && path.resolve(env.GITHUB_STEP_SUMMARY) === file;
  try {
    if (isSummary && statSync(file, { throwIfNoEntry: false })?.size) appendFileSync(file, `\n\n${text}`);
    else writeFileSync(file, text);
  } catch (error) {
    throw new Failure('precondition', `The report could not be written to ${file}: ${messageOf(error)}`);
  }
}
