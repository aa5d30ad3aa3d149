import type { Subject } from '../../../server/src/protocol';
import type { Discovery } from '../discovery';
import type { Documents } from '../documents';
import type { Findings } from '../findings';
import type { Memory } from '../memory';
import type { TaskPage } from '../page/task-page';
import type { Plans } from '../plans';
import type { Runner } from '../runner';
import type { Server } from '../server';
import type { Sidebar } from '../sidebar/sidebar';

export interface Services {
  server: Server;
  discovery: Discovery;
  plans: Plans;
  page: TaskPage;
  sidebar: Sidebar;
  runner: Runner;
  documents: Documents;
  findings: Findings;
  memory: Memory;
}

/** What a command was given: by the page, a lens, a sidebar row, a menu or a script. From the palette, nothing. */
export type Given = Partial<Subject> & {
  /** For `planstep.commit`: the log's note. Giving one means that the stop rules have been seen. */
  note?: string;
  /** The keyboard stays in the sidebar. */
  preserveFocus?: boolean;
  /** It came from a lens or a button of VS Code's, and may be half of a double click. */
  isClick?: boolean;
};

export type Commands = Record<string, (given: Given) => unknown>;
