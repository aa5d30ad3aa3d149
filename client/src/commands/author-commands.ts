import * as vscode from 'vscode';
import type { Requests } from '../../../server/src/protocol';
import { codeColumn } from '../columns';
import { Declined, mention, offer } from '../messages';
import { acting, chooseEdit, choosePlan } from './choose';
import type { Commands, Given, Services } from './services';

export function authorCommands(services: Services): Commands {
  const { server, runner, documents, page } = services;

  const insertDraft = async (request: Requests['planstep/draft'][0]): Promise<void> => {
    const { markdown, skipped } = await server.request('planstep/draft', request);
    if (skipped.length > 0) offer('warning', skipped.join(' '));
    if (markdown === '') return void mention('No change can be written as an edit.');
    const shown = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === request.uri);
    const editor = await vscode.window.showTextDocument(vscode.Uri.parse(request.uri), {
      viewColumn: shown?.viewColumn ?? codeColumn(),
    });
    const { document, selection } = editor;
    // With the cursor on text, the edits go above the steps, where a task has them.
    const steps = document.getText().search(/^#+ Steps\b/im);
    const onBlankLine = document.lineAt(selection.active).isEmptyOrWhitespace;
    const at = onBlankLine ? selection.active : document.positionAt(steps < 0 ? document.getText().length : steps);
    await editor.edit((builder) => builder.insert(at, onBlankLine || steps < 0 ? `\n${markdown}` : `${markdown}\n`));
    editor.revealRange(new vscode.Range(at, at), vscode.TextEditorRevealType.AtTop);
  };

  const rehearse = async (uri: string): Promise<unknown> => {
    const answer = await runner.run(uri, 'Rehearsing', (approved, token) =>
      server.request('planstep/rehearse', { uri, approved }, token),
    );
    if (answer?.report && answer.error?.type !== 'interrupted') await documents.show('Rehearsal.md', answer.report);
    return answer;
  };

  /** From the palette, a task with neighbours may be rehearsed alone or with them. */
  const chooseScope = async (_: Services, given: Given): Promise<string | undefined> => {
    const uri = await choosePlan(services, given);
    const folder = uri?.slice(0, uri.lastIndexOf('/'));
    const inFolder = services.plans.summaries.filter((plan) => plan.uri.startsWith(`${folder}/`));
    if (!uri || given.uri || inFolder.length < 2) return uri;
    const items = [
      { label: 'The whole folder', description: `${inFolder.length} plans`, uri: folder },
      { label: 'This task', description: 'after the unfinished tasks before it', uri },
    ];
    return (await vscode.window.showQuickPick(items, { placeHolder: 'Rehearse what?' }))?.uri;
  };

  return {
    'planstep.rehearse': acting(services, chooseScope, rehearse),
    'planstep.mendPlan': acting(services, choosePlan, async (uri) =>
      page.tell(uri, { level: 'info', text: (await server.request('planstep/mend', { uri })).message }),
    ),
    'planstep.mendEdit': acting(services, chooseEdit, async (subject, { line }) =>
      mention((await server.request('planstep/mend', { ...subject, line })).message),
    ),
    'planstep.fixPlan': acting(services, choosePlan, (uri, { line, title }) =>
      server.request('planstep/fixPlan', { uri, line, title }),
    ),

    'planstep.previewMend': acting(services, chooseEdit, async (subject, { line }) => {
      const { previews, message } = await server.request('planstep/mend', { ...subject, line, dryRun: true });
      if (!previews[0]) return void mention(message);
      await documents.compare(previews[0], `${subject.id} mended (preview)`);
      offer('info', message, { Mend: () => vscode.commands.executeCommand('planstep.mendEdit', { ...subject, line }) });
    }),

    'planstep.insertEditsFromChanges': acting(services, choosePlan, (uri) => insertDraft({ uri })),

    async 'planstep.insertEditFromSelection'() {
      const editor = vscode.window.activeTextEditor;
      if (!editor || editor.selection.isEmpty) throw new Declined('Select the lines that the edit is to change.');
      const { start, end } = editor.selection;
      const range = {
        start: { line: start.line, character: start.character },
        end: { line: end.line, character: end.character },
      };
      const uri = await choosePlan(services, {});
      if (uri) await insertDraft({ uri, selection: { uri: editor.document.uri.toString(), range } });
    },

    async 'planstep.newTask'() {
      await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: 'markdown' }));
      await vscode.commands.executeCommand('editor.action.insertSnippet', {
        langId: 'markdown',
        name: 'Planstep task',
      });
    },
  };
}
