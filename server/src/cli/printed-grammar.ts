import { RULES } from '../core/steps/rules';
import { PHRASES, SLOT_MEANINGS } from '../core/steps/vocabulary';

/** The grammar as the guide and the manual print it. */
export interface PrintedGrammar {
  notation: string[];
  phrases: Record<string, string>;
  /** By topic. */
  rules: Record<string, { pattern: string; example: string }[]>;
}

export const printedGrammar = (): PrintedGrammar => ({
  notation: [
    'A sentence is one or more clauses, joined by a comma, colon, semicolon, dash, bracket, "and" or "then". A result may follow its command directly.',
    'In a wording, [a] is optional, (a|b) is a choice, and case does not matter.',
    SLOT_MEANINGS,
  ],
  phrases: PHRASES,
  rules: Object.fromEntries(
    Object.entries(RULES).map(([topic, rules]) => [topic, rules.map(({ pattern, example }) => ({ pattern, example }))]),
  ),
});

export function grammarText({ notation, phrases, rules }: PrintedGrammar): string {
  const phraseLines = Object.entries(phrases).map(([name, pattern]) => `{${name}} = ${pattern}`);
  const topics = Object.entries(rules).map(([topic, rows]) =>
    [`# ${topic}`, ...rows.map(({ pattern, example }) => `${pattern}  ⇒  ${example}`)].join('\n'),
  );
  const listing = [['# Phrases', ...phraseLines].join('\n'), ...topics].join('\n\n');
  return `${notation.join(' ')} After each ⇒ stands an example.\n\n\`\`\`text\n${listing}\n\`\`\``;
}
