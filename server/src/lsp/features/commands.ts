import {
  CancellationToken,
  ErrorCodes,
  MessageType,
  ResponseError,
  type ExecuteCommandParams,
} from 'vscode-languageserver';
import { asFailure } from '../../core/failure';
import type { Subject } from '../../protocol';
import { asMessage } from '../../core/text/visible';
import type { Context } from '../context';
import type { editRequests } from './edit-requests';

type Requests = ReturnType<typeof editRequests>;

const { None } = CancellationToken;

/** For clients other than the extension, which has these commands itself. Each may give a line to show. */
export const COMMANDS: Record<string, (requests: Requests, subject: Subject) => Promise<string | undefined>> = {
  'planstep.applyEdit': async (requests, subject) => (await requests['planstep/apply'](subject, None)).warning,
  'planstep.applyAll': async (requests, { uri }) => (await requests['planstep/apply']({ uri }, None)).warning,
  'planstep.applyReindented': async (requests, subject) =>
    (await requests['planstep/apply']({ ...subject, reindent: true }, None)).warning,
  'planstep.revertEdit': (requests, subject) => requests['planstep/revert'](subject, None).then(() => undefined),
  'planstep.mendEdit': (requests, subject) => requests['planstep/mend'](subject, None).then(() => undefined),
  'planstep.fixPlan': (requests, subject) => requests['planstep/fixPlan'](subject, None).then(() => undefined),
};

export async function executeCommand(
  context: Context,
  requests: Requests,
  { command, arguments: given }: ExecuteCommandParams,
): Promise<null> {
  const show = (type: MessageType, text: string): unknown =>
    context.connection.sendNotification('window/showMessage', { type, message: asMessage(text) });
  const subject = given?.[0] as Subject | undefined;
  if (!Object.hasOwn(COMMANDS, command)) throw new ResponseError(ErrorCodes.InvalidParams, 'There is no such command.');
  if (typeof subject?.uri !== 'string')
    throw new ResponseError(ErrorCodes.InvalidParams, `${command} takes one argument, with the plan's "uri".`);
  try {
    const warning = await COMMANDS[command]!(requests, subject);
    if (warning) show(MessageType.Warning, warning);
  } catch (error) {
    show(MessageType.Error, asFailure(error).message);
  }
  return null;
}
