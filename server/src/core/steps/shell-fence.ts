import { parseScript } from '../shell/parse';

export interface ShellFence {
  script: string;
  /** The lines of a transcript that are not commands. */
  output: string[];
  /** Comments that say what should come out. */
  claims: string[];
}

const PROMPT = /^\s*\$ /;
const CLAIM =
  /^(?:expect|should|must|output|prints?|verify that|confirm that|=>|->|→)|\bshould (?:show|print|return|output|be|pass|fail|list|see)\b/i;

export function readShellFence(text: string): ShellFence {
  // A pasted non-breaking space between words is never meant; inside quotes or a heredoc it may be.
  const spaced =
    text.includes('\u00a0') && !text.includes('<<')
      ? text.replace(/'[^']*'|"[^"]*"|\u00a0/g, (part) => (part.length === 1 ? ' ' : part))
      : text;
  const lines = spaced.split('\n');
  const isTranscript =
    PROMPT.test(lines.find((line) => !/^\s*(?:#|$)/.test(line)) ?? '') ||
    (!spaced.includes('<<') && lines.some((line) => PROMPT.test(line)));
  const { script, output } = isTranscript ? readTranscript(lines) : { script: spaced, output: [] };
  const { statements, comments } = parseScript(script);
  return {
    script: statements.length === 0 ? '' : script.trim(),
    output,
    claims: comments.filter((comment) => CLAIM.test(comment)),
  };
}

function readTranscript(lines: string[]): Omit<ShellFence, 'claims'> {
  const script: string[] = [];
  const output: string[] = [];
  let heredoc: string | undefined;
  let continued = false;
  for (const line of lines) {
    if (heredoc !== undefined || continued || PROMPT.test(line)) {
      const command: string = line.replace(heredoc !== undefined || continued ? /^> ?/ : PROMPT, '');
      script.push(command);
      continued = heredoc === undefined && /(?:\\|&&|\|)$/.test(command);
      heredoc =
        heredoc === undefined
          ? /(?<!<)<<-? ?['"]?(\w+)/.exec(command)?.[1]
          : command.trim() === heredoc
            ? undefined
            : heredoc;
    } else if (line.trim() !== '' && (script.length > 0 || !line.startsWith('#'))) output.push(line);
  }
  return { script: script.join('\n'), output };
}
