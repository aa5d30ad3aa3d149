import { commandsOf } from '../../shell/parse';
import { rolesIn } from '../../shell/role';
import { forEach, type Kind, type Outcome } from '../kind';
import type { Observation } from '../observer';
import { ownLines } from '../output';
import { doubtAboutTests } from '../sound-tests';
import { NO_COUNT, summarise } from '../tallies';
import { differs, held, quoted, unknown, type Ruling } from '../verdict';

/** At least one test ran, and none failed. Of a build or lint tool, it only means exit 0. */
export interface Passes {
  kind: 'passes';
  /** The plan speaks of tests, so some command must run them. */
  ofTests?: boolean;
  /** A word that the command, or a test that passed, has in its name: "all login tests pass". */
  topic?: string;
}

/** These list the files that are not formatted, and exit 0 all the same. */
const listsUnformatted = (script: string): boolean =>
  commandsOf(script).some(
    ({ words }) => /^go(?:fmt|imports)$/.test(words[0] ?? '') && /-\w*[ld]/.test(words.join(' ')),
  );

function judgeOne(seen: Observation, outcome: Outcome): Ruling {
  const unformatted =
    listsUnformatted(seen.command) && ownLines(seen).find((line) => /^(?:diff .*|\S+)\.go$/.test(line));
  if (unformatted) return differs(`${quoted(unformatted)} is not formatted`);
  const doubt = doubtAboutTests(seen, outcome);
  if (doubt) return doubt;
  if (seen.tests) return held(seen.tests.counted ? summarise(seen.tests) : 'tests ran, and none failed');
  return rolesIn(seen.command).every((role) => role === 'build') ? held(`exit ${seen.exit}`) : unknown(NO_COUNT);
}

function judgeTopic(topic: string, { seen }: Outcome): Ruling | undefined {
  const hasTopic = (text: string): boolean => text.toLowerCase().includes(topic.toLowerCase());
  if (seen.some(({ command }) => hasTopic(command))) return undefined;
  const runs = seen.flatMap(({ tests }) => tests ?? []);
  const isShown = runs.some(
    ({ tests, targets }) =>
      [...tests].some(([name, result]) => result === 'passed' && hasTopic(name)) ||
      [...targets].some(([name, tally]) => tally.passed > 0 && hasTopic(name)),
  );
  return isShown && runs.every(({ skipped }) => skipped === 0)
    ? undefined
    : unknown(`the output does not show which tests are about ${topic}`);
}

export const passes: Kind<Passes> = {
  describe: ({ ofTests, topic }) => (ofTests ? `${topic ? `${topic} ` : ''}tests run, and none fails` : 'passes'),
  judge({ ofTests, topic }, outcome) {
    const ruling = forEach(outcome, (seen) => judgeOne(seen, outcome));
    if (ruling.result !== 'held') return ruling;
    if (ofTests && !outcome.seen.some(({ tests }) => tests)) return unknown(NO_COUNT);
    return (topic && judgeTopic(topic, outcome)) || ruling;
  },
};
