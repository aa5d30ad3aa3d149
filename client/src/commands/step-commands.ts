import * as vscode from 'vscode';
import { codeColumn, openAt } from '../columns';
import { confirm, mention } from '../messages';
import { typeInTerminal } from '../terminal';
import { requireTrust } from '../trust';
import { acting, choosePlan, chooseStep } from './choose';
import type { Commands, Services } from './services';

export function stepCommands(services: Services): Commands {
  const { server, plans, documents } = services;
  return {
    'planstep.reveal': acting(services, choosePlan, async (uri, { line, step, preserveFocus }) => {
      const target = line ?? (step === undefined ? undefined : (await plans.view(uri))?.steps[step - 1]?.line);
      await (target === undefined
        ? vscode.window.showTextDocument(vscode.Uri.parse(uri), { preserveFocus, viewColumn: codeColumn() })
        : openAt(vscode.Uri.parse(uri), target, { preserveFocus }));
    }),

    'planstep.tickStep': acting(services, chooseStep, (subject, { note }) =>
      server.request('planstep/tick', { ...subject, note }),
    ),

    'planstep.resetStep': acting(services, chooseStep, async (subject) => {
      await server.request('planstep/reset', subject);
      if ((await plans.view(subject.uri))?.steps[subject.step - 1]?.boxTicked)
        mention(`Step ${subject.step} is ticked in the plan itself. Clear its box there.`);
    }),

    'planstep.resetTask': acting(services, choosePlan, async (uri, { confirmed }) => {
      if (
        confirmed ||
        (await confirm("Reset this task's progress?", 'Its ticks and their output go. No file changes.', 'Reset'))
      )
        await server.request('planstep/reset', { uri });
    }),

    'planstep.writeTicks': acting(services, choosePlan, async (uri) => {
      const { ticked } = await server.request('planstep/writeTicks', { uri });
      mention(`Ticked ${ticked} ${ticked === 1 ? 'box' : 'boxes'} in the plan.`);
    }),

    'planstep.showOutput': acting(services, chooseStep, async (subject) => {
      await documents.show(
        `Step ${subject.step} output.log`,
        (await server.request('planstep/output', subject)).output,
      );
    }),

    'planstep.copyStopReport': acting(services, choosePlan, async (uri, { step }) => {
      const { report } = await server.request('planstep/output', { uri, step });
      if (report) await vscode.env.clipboard.writeText(report);
      mention(report ? 'Copied the stop report.' : `Step ${step} did not stop.`);
    }),

    'planstep.sendToTerminal': acting(services, chooseStep, async (subject, { offset }) => {
      requireTrust();
      const { script, folder } = await server.request('planstep/script', { ...subject, offset });
      if (script.includes('\n') && !(await confirm('Run these lines in a terminal?', script, 'Run'))) return;
      typeInTerminal(`Step ${subject.step}`, script, folder);
      mention(`Tick step ${subject.step} once it has done what the plan says.`);
    }),
  };
}
