import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Subject } from '../../../server/src/protocol';
import { codeColumn, openAt } from '../columns';
import { confirm, Declined, mention } from '../messages';
import { requireTrust } from '../trust';
import { acting, chooseEdit, choosePlan } from './choose';
import type { Commands, Given, Services } from './services';

/** Opens an edit's file at its place, or at the best line to start at. */
export async function openTarget(
  { server }: Services,
  subject: Subject,
): Promise<{ editor: vscode.TextEditor; code: string; line: number }> {
  const { text, target } = await server.request('planstep/edit', subject);
  if (!target)
    throw new Declined(`The plan names no existing file for ${subject.id}.`, [
      { name: 'copyEdit', label: 'Copy the Code', subject },
    ]);
  return { editor: await openAt(vscode.Uri.parse(target.uri), target.line), code: text, line: target.line };
}

export function editCommands(services: Services): Commands {
  const { server, documents } = services;

  const apply = async (subject: Subject & { reindent?: boolean }, { confirmed }: Given): Promise<void> => {
    requireTrust();
    const { warning } = confirmed ? {} : await server.request('planstep/apply', { ...subject, dryRun: true });
    if (warning && !(await confirm(warning, 'Once the edits are in, that step can no longer fail.', 'Apply Anyway')))
      return;
    const { ids, finished, unchecked } = await server.request('planstep/apply', subject);
    const rest =
      subject.id === undefined && unchecked > 0 ? ` ${unchecked} could not be checked, and must be made by hand.` : '';
    mention(
      finished
        ? `This task is finished: ${finished}.`
        : (ids.length > 0 ? `Applied ${ids.join(', ')}.` : 'Nothing was left to apply.') + rest,
    );
  };
  const revert = async (subject: Subject): Promise<void> => {
    requireTrust();
    const { ids } = await server.request('planstep/revert', subject);
    mention(ids.length > 0 ? `Reverted ${ids.join(', ')}.` : 'No edit is applied.');
  };

  return {
    'planstep.applyEdit': acting(services, chooseEdit, apply),
    'planstep.applyReindented': acting(services, chooseEdit, (subject, given) =>
      apply({ ...subject, reindent: true }, given),
    ),
    'planstep.applyAll': acting(services, choosePlan, (uri, given) => apply({ uri }, given)),
    'planstep.revertEdit': acting(services, chooseEdit, revert),
    'planstep.revertAll': acting(services, choosePlan, (uri) => revert({ uri })),

    'planstep.previewEdit': acting(services, chooseEdit, async (subject) => {
      const [preview] = (await server.request('planstep/apply', { ...subject, dryRun: true })).previews;
      if (preview) await documents.compare(preview, `${subject.id}: ${preview.path.split('/').at(-1)} (preview)`);
      else mention(`${subject.id} changes nothing.`);
    }),

    'planstep.copyEdit': acting(services, chooseEdit, async (subject) => {
      await vscode.env.clipboard.writeText((await server.request('planstep/edit', subject)).text);
      mention(`Copied ${subject.id}.`);
    }),

    async 'planstep.openFile'({ file = '' }) {
      const uri = vscode.Uri.parse(file);
      // One that the task is to create opens empty, and is made when it is saved.
      await vscode.window.showTextDocument(existsSync(uri.fsPath) ? uri : uri.with({ scheme: 'untitled' }), {
        viewColumn: codeColumn(),
      });
    },

    'planstep.openTarget': acting(services, chooseEdit, async (subject) => {
      await openTarget(services, subject);
    }),
  };
}
