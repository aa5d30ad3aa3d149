import * as vscode from 'vscode';
import { visible } from '../../../server/src/protocol';
import { openAt } from '../documents';
import { confirm, mention } from '../messages';
import { requireTrust } from '../trust';
import { acting, choosePlan, chooseStep, type Commands, type Services } from './services';

export function stepCommands(services: Services): Commands {
  const { server, plans, documents } = services;
  return {
    'planstep.reveal': acting(services, choosePlan, async (uri, { line, step, preserveFocus }) => {
      const target = line ?? (step === undefined ? undefined : (await plans.view(uri))?.steps[step - 1]?.line);
      await (target === undefined
        ? vscode.window.showTextDocument(vscode.Uri.parse(uri), { preserveFocus })
        : openAt(vscode.Uri.parse(uri), target, { preserveFocus }));
    }),

    'planstep.tickStep': acting(services, chooseStep, (subject) => server.request('planstep/tick', subject)),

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

    'planstep.sendToTerminal': acting(services, chooseStep, async ({ uri, step }, { part }) => {
      requireTrust();
      const view = await plans.view(uri);
      const commands = (part ? [part] : (view?.steps[step - 1]?.parts ?? [])).flatMap((one) =>
        one.kind === 'command' ? one.text : [],
      );
      const script = commands.join('\n');
      if (script === '') throw new Error(`step ${step} has no command.`);
      if (visible(script) !== script)
        throw new Error('this command holds hidden characters, which a terminal would act on. It was not sent.');
      // One line waits for the user's Enter. Of several, all but the last would run at once.
      if (script.includes('\n') && !(await confirm('Run these lines in a terminal?', script, 'Run'))) return;
      const terminal = vscode.window.createTerminal({ name: `Step ${step}`, cwd: view?.root });
      terminal.show();
      terminal.sendText(script, script.includes('\n'));
      mention(`Tick step ${step} once it has done what the plan says.`);
    }),
  };
}
