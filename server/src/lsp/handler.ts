import type { CancellationToken } from 'vscode-languageserver';
import type { Requests } from '../protocol';

export type Handlers<Name extends keyof Requests> = {
  [One in Name]: (parameters: Requests[One][0], token: CancellationToken) => Promise<Requests[One][1]>;
};
