import type { Listing } from '../../markdown/block';
import { readsAsCommand } from '../../shell/programs';
import { oncePer } from '../../text/memo';
import { tidyPath } from '../../text/paths';
import { asPath, type NamedPath } from '../path-mentions';
import { pathComment } from './in-fence';
import { elisionsIn } from './left-out';

const ROLES = ['before', 'after', 'create', 'append', 'delete', 'run', 'output', 'ignore'] as const;

export interface ListingFacts {
  /** What the author says in the info string, which overrides all prose. */
  role?: (typeof ROLES)[number];
  path?: NamedPath;
  /** From a comment on the first line. */
  commentedPath?: NamedPath;
  isShell: boolean;
  /** Plain text or no language at all. */
  isText: boolean;
  /** Lines such as `// ... existing code ...`. */
  elisions: string[];
}

const SHELL_LANGUAGE = /^(?:sh|bash|zsh|shell|console|terminal|shellscript|shell-session|sh-session)$/;

export const factsOf = oncePer(({ info, language, text }: Listing): ListingFacts => {
  const explicit = /(?:^|\s)(?:path|file)=(?:"([^"]*)"|'([^']*)'|(\S+))/.exec(info);
  const written = explicit?.slice(1).find((group) => group !== undefined);
  const words = info
    .replace(explicit?.[0] ?? '', '')
    .toLowerCase()
    .split(/\s+/);
  const titled = asPath(/(?:^[\w+-]*:|\b(?:title|filename)="?)([^\s"]+)/.exec(info)?.[1] ?? '');
  const role = ROLES.find((name) => words.includes(name));
  const unlabelled = language === '' || language === role;
  const firstLine = /^(?:\s*#.*\n)*\s*(?:\$ )?(.*)/.exec(text.slice(0, 2000))![1]!;
  return {
    role,
    path: written === undefined ? titled : { ...(asPath(written) ?? { path: tidyPath(written) }), doubtful: false },
    commentedPath: pathComment(text),
    isShell: SHELL_LANGUAGE.test(language) || (unlabelled && readsAsCommand(firstLine) === 'surely'),
    isText: unlabelled || /^(?:text|txt|plain|plaintext|output|log|none)$/.test(language),
    // In Python a bare `...` is code.
    elisions: elisionsIn(text).filter((line) => !(line === '...' && /^py/.test(language))),
  };
});

/** The share of the shorter text's lines that the other has too. */
export function sharedLines(a: string, b: string): number {
  const [first, second] = [a, b].map(
    (text) =>
      new Set(
        text
          .split('\n')
          .map((line) => line.trim())
          .filter((line) => /\w/.test(line)),
      ),
  ) as [Set<string>, Set<string>];
  const shared = [...first].filter((line) => second.has(line)).length;
  return shared / Math.max(1, Math.min(first.size, second.size));
}
