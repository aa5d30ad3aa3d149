import GithubSlugger from 'github-slugger';

import { isNative } from '../plan/facts';
import { MarkdownParser } from '../markdown/parser';
import { oncePer } from '../text/memo';
import { folderOf, joinPath } from '../text/paths';
import { textOf, type Content } from '../workspace';
import { fileAfter } from './file-after';
import type { Checker, Finding } from './finding';

const POINTER = /([\w.:/@-]{1,300}\.md)#([^\s`'")\]|,;]*)/y;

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

/** An anchor may be percent-encoded. One that does not decode, such as `%s`, is a placeholder and stays as it is. */
function decoded(anchor: string): string {
  try {
    return decodeURIComponent(anchor);
  } catch {
    return anchor;
  }
}

export const anchors: Checker = (judged, { workspace }) => {
  const { path: planPath, plan } = judged.task;
  const findings: Finding[] = [];
  for (let at = plan.text.indexOf('.md#'); at >= 0; at = plan.text.indexOf('.md#', at + 4)) {
    POINTER.lastIndex = at - /[\w.:/@-]*$/.exec(plan.text.slice(Math.max(0, at - 300), at))![0].length;
    const match = POINTER.exec(plan.text);
    const isOldText = plan.edits.some(({ before, first }) => before !== '' && first.start < at && at < first.end);
    if (!match || match[1]!.includes(':') || isOldText) continue;
    const [file, anchor] = [match[1]!, match[2]!.replace(/[.:!?*]+$/, '')];
    const span = { start: match.index, end: match.index + file.length + 1 + anchor.length };
    const slug = decoded(anchor).toLowerCase();
    if (/^$|[<{$%*…]/.test(slug)) {
      findings.push({
        code: 'anchor-unchecked',
        severity: 'information',
        span,
        message: `The anchor in ${file}#${anchor} is a placeholder or is computed, so it cannot be checked.`,
      });
      continue;
    }
    const candidates = [joinPath('', file), joinPath(folderOf(planPath), file)].map((path) =>
      fileAfter(judged, path, workspace),
    );
    const existing = candidates.filter(({ kind }) => kind === 'text');
    if (/^L\d+/.test(anchor) || existing.some((content) => anchorsIn(content).has(slug))) continue;
    if (existing.length === 0 && !isNative(plan)) continue;
    const message =
      existing.length === 0
        ? `${file}#${anchor} points to a file that does not exist.`
        : `${file} has no heading with the anchor #${anchor}.`;
    findings.push({ code: 'anchor-missing', severity: 'warning', span, message });
  }
  return findings;
};
