import { rehearse as rehearseTasks } from '../../app/rehearse/rehearse';
import { handOverReport, totalsOf } from '../../app/rehearse/report';
import { suggest } from '../../core/command-line';
import { QUIET, YES, type Command, type Input } from '../command';
import { ranJson } from '../evidence-json';
import { junitReport } from '../formats/junit';
import { reportFileOf, writeReport } from '../report-file';

const flagsGiven = (input: Input): string[] =>
  rehearse.flags
    .filter((flag) => flag !== YES && input.text(flag.name) !== undefined)
    .flatMap(({ name, value }) => (value ? [`--${name}`, input.text(name)!] : input.has(name) ? `--${name}` : []));

export const rehearse: Command = {
  name: 'rehearse',
  summary: 'Carry out a task or folder, commits included, in a throwaway clone, and print the hand-over report.',
  arguments: [{ name: 'path', description: 'a plan or a folder of tasks', required: true }],
  flags: [
    { name: 'repeat', value: 'N', description: 'run each gate N more times, to expose a flaky one' },
    { name: 'mutate', description: 'leave out each edit in turn, and name those whose absence nothing notices' },
    {
      name: 'reference',
      value: 'REV',
      description: "at each of the implementer's turns, take the files from that commit",
    },
    { name: 'report', value: 'FILE', description: 'also write the report there, as markdown' },
    { name: 'junit', value: 'FILE', description: 'also write the result there, as JUnit XML' },
    YES,
    QUIET,
  ],
  effect: 'runs',
  async execute(input, context) {
    const [reportFile, junitFile] = ['report', 'junit'].map((flag) => reportFileOf(input, context, flag));
    const options = { repeat: input.count('repeat'), mutate: input.has('mutate'), reference: input.text('reference') };
    const rehearsal = await rehearseTasks(
      context.plans.many([input.text('path')!]),
      options,
      context.watch(input.has('yes')),
    );
    const report = handOverReport(rehearsal);
    if (reportFile) writeReport(reportFile, report);
    if (junitFile) writeReport(junitFile, junitReport(rehearsal));
    const stopped = rehearsal.tasks.find((task) => task.error && task.error === rehearsal.error);
    const error = rehearsal.error && {
      ...rehearsal.error,
      message: `${stopped ? `${stopped.path}: ` : ''}${rehearsal.error.message}`,
      // The clone is gone, so a suggestion to go on there would act on the real tree.
      tick: undefined,
      suggestions: rehearsal.needsConsent
        ? [suggest('rehearse', context.plans.locate(input.text('path')!).path || '.', ...flagsGiven(input), '--yes')]
        : stopped && rehearsal.error.type === 'conflict'
          ? [suggest('check', stopped.path), suggest('mend', stopped.path)]
          : [],
    };
    return {
      data: () => ({
        tasks: rehearsal.tasks.map(
          ({ path: task, outcome, step, gate, ran, notChecked, repeats, mutants, error: own }) => ({
            path: task,
            outcome,
            step,
            gate,
            steps: ranJson(ran),
            not_checked: notChecked,
            repeats,
            mutants,
            message: own?.message,
          }),
        ),
        totals: totalsOf(rehearsal),
        report,
      }),
      error,
      text: (paint) => `\n${paint('plain', report.trimEnd())}`,
    };
  },
};
