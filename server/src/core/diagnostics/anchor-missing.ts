import GithubSlugger from 'github-slugger';
import { isNative } from '../plan/facts';
import { MarkdownParser } from '../markdown/parser';
import { oncePer } from '../text/memo';
import { folderOf, joinPath } from '../text/paths';
import { textOf, type Content } from '../workspace';
import { pointersIn } from '../plan/pointers';
import { diagnostic } from './diagnostic';
import { fileAfter } from './file-after';

const anchorsIn = oncePer((content: Content): Set<string> => {
  const text = textOf(content) ?? '';
  const slugger = new GithubSlugger();
  const headings = new MarkdownParser()
    .parse(text)
    .blocks.flatMap((block) => (block.kind === 'heading' ? block.prose.quote() : []));
  const explicit = [...text.matchAll(/\b(?:id|name)=["']([^"'\n]+)["']|\{#([\w-]+)\}/g)].map(
    (match) => match[1] ?? match[2]!,
  );
  return new Set([...headings.map((heading) => slugger.slug(heading)), ...explicit.map((id) => id.toLowerCase())]);
});

export const anchorMissing = diagnostic({
  code: 'anchor-missing',
  cause: 'A `file.md#anchor` pointer names no heading of that file.',
  fix: 'Correct the anchor, or add the heading.',
  find(judged, { workspace }) {
    const { path: planPath, plan } = judged.task;
    return pointersIn(plan).flatMap(({ file, anchor, slug, span }) => {
      if (slug === undefined || /^L\d+/.test(anchor)) return [];
      const existing = [judged.base.folder, folderOf(planPath)]
        .map((folder) => fileAfter(judged, joinPath(folder, file), workspace))
        .filter(({ kind }) => kind === 'text');
      if (existing.some((content) => anchorsIn(content).has(slug)) || (existing.length === 0 && !isNative(plan)))
        return [];
      const message =
        existing.length === 0
          ? `${file}#${anchor} points to a file that does not exist.`
          : `${file} has no heading with the anchor #${anchor}.`;
      return { severity: 'warning', span, message };
    });
  },
});
