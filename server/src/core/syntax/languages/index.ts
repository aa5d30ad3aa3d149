import type { Language } from '../language';
import { css } from './css';
import { go } from './go';
import { java } from './java';
import { javascript } from './javascript';
import { markdown } from './markdown';
import { python } from './python';
import { rust } from './rust';
import { tsx, typescript } from './typescript';

export const LANGUAGES: readonly Language[] = [javascript, typescript, tsx, python, go, rust, java, css, markdown];

export function languageOfPath(path: string): Language | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

/** `label` is the first word of a fence's info string. */
export const languageOfFence = (label: string): Language | undefined =>
  LANGUAGES.find(({ extensions, labels }) => extensions.includes(label) || labels.includes(label));

export const isTestFile = (path: string): boolean => languageOfPath(path)?.testFile?.test(path) ?? false;
