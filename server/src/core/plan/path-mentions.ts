import { oncePer } from '../text/memo';
import { baseName, tidyPath } from '../text/paths';
import type { Span } from '../text/span';
import { wordSet } from '../text/words';
import type { ProseBlock } from '../markdown/block';
import type { Prose } from '../markdown/prose';
import type { PathMention } from './plan';

export type NamedPath = Pick<PathMention, 'path' | 'doubtful' | 'lineHint'>;

/** A path and where it stands in `Prose.text`. */
export interface PathInProse extends NamedPath {
  from: number;
  to: number;
  /** The same place in `Prose.source`. */
  span: Span;
}

const EXTENSIONS = wordSet(`
  astro bash bat bats bzl c cc cfg cjs clj cmake conf cpp cs csproj css csv cts cxx dart dockerfile el erl ex exs fish fs
  gemspec go gradle graphql groovy h hbs hcl hpp hs htm html ini ipynb j2 java jl js json jsonc jsonl jsx kt kts less lock
  lua md mdc mdx mjs mk ml mts nix php pl plist pm prisma properties proto ps1 py pyi rake rb rs rst sass scala scm scss
  sh sql svelte svg swift t tex tf tmpl toml tpl ts tsv tsx txt vim vue xml yaml yml zig zsh`);
const NAMES =
  /^(?:(?:GNU)?[Mm]akefile|Dockerfile|Containerfile|[Jj]ustfile|Gemfile|Rakefile|Procfile|LICENSE|CODEOWNERS|go\.(?:mod|sum)|\.[\w.-]*(?:rc|ignore|attributes|config)|\.env[\w.]*)$/;
const NOT_FILES =
  /^(?:(?:Node|Next|Vue|Nuxt|React|Express|Three|Chart|D3)\.js|(?:res|response|req|request|resp)\.json|(?:this|self)\..*)$/;
const LOCATION = /(?:(?::|#L)~?(\d+)[\d\s,:+~L–-]*|::?[A-Za-z_][\w.:]*(?:\(\))?|\s+\(.*\))$/;
const PATH_CHARACTERS = /^[\p{L}\p{N}_@.~/\\[\]()+$:-][\p{L}\p{N}\p{M}_@.~/\\[\]()+$ -]*$/u;
const BARE_PATH = /(?<![^\s([":,|])(?<!\]\()[\w@.~-][\w@./\\-]{0,300}\.\w{1,10}(?::\d+(?:-\d+)?)?(?![\w/(@])/g;

/** Reads text as a file's path, without its line hint. Folders, globs and plain identifiers are none. */
export function asPath(text: string): NamedPath | undefined {
  if (text.length > 400) return undefined;
  const location = LOCATION.exec(text.trim());
  const written = text.trim().slice(0, location?.index);
  const drive = /^[A-Za-z]:[\\/]/.test(written) ? 2 : 0;
  if (!PATH_CHARACTERS.test(written.slice(drive)) || /[\\/.)]$|\.\.\.|^[$:-]| [-./]/.test(written)) return undefined;
  const path = tidyPath(written);
  const name = baseName(path);
  const extension = /.\.(\w+)$/.exec(name)?.[1]?.toLowerCase();
  const known = NAMES.test(name) || (EXTENSIONS.has(extension ?? '') && !NOT_FILES.test(path));
  const inFolder = /[\\/]/.test(written);
  if (!known && (written.includes(' ') || (!inFolder && !name.includes('.')))) return undefined;
  const doubtful = written.includes(' ') || /^\w+\(/.test(written) || (!known && !(inFolder && extension));
  return { path, doubtful, lineHint: location?.[1] ? Number(location[1]) : undefined };
}

const placed = ({ path, doubtful, lineHint }: NamedPath, prose: Prose, from: number, to: number): PathInProse => ({
  path,
  doubtful,
  lineHint,
  from,
  to,
  span: prose.span(from, to),
});

export const pathsIn = oncePer((prose: Prose): PathInProse[] => {
  const found: PathInProse[] = [];
  for (const { text, index } of prose.codes) {
    const named = asPath(text);
    if (named) found.push(placed(named, prose, index, index + 1));
  }
  if (!/\.\w/.test(prose.text)) return found;
  for (const { 0: text, index } of prose.text.matchAll(BARE_PATH)) {
    const named = asPath(text);
    if (named && !named.doubtful) found.push(placed(named, prose, index, index + text.length));
  }
  return found.sort((a, b) => a.from - b.from);
});

export function mention({ start }: ProseBlock, { path, doubtful, lineHint, span }: PathInProse): PathMention {
  return { path, doubtful, lineHint, start: start + span.start, end: start + span.end };
}
