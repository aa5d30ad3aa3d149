import type { Judged } from '../../tasks/judge';
import type { Diagnostic } from '../plan-json';

export interface Checked {
  judged: Judged;
  diagnostics: Diagnostic[];
}
