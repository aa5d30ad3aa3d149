export interface Transcript {
  script: string;
  /** The lines that follow a prompt's command. */
  output: string[];
}

const PROMPT = /^\s*\$ /;

/** Tells the commands of a shell fence from the output that it may show between them. */
export function splitTranscript(text: string): Transcript {
  // A pasted non-breaking space between words is never meant; inside quotes or a heredoc it may be.
  const spaced =
    text.includes('\u00a0') && !text.includes('<<')
      ? text.replace(/'[^']*'|"[^"]*"|\u00a0/g, (part) => (part.length === 1 ? ' ' : part))
      : text;
  const lines = spaced.split('\n');
  const isTranscript =
    PROMPT.test(lines.find((line) => !/^\s*(?:#|$)/.test(line)) ?? '') ||
    (!spaced.includes('<<') && lines.some((line) => PROMPT.test(line)));
  return isTranscript ? readTranscript(lines) : { script: spaced, output: [] };
}

function readTranscript(lines: string[]): Transcript {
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
