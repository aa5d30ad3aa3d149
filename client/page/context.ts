import { createContext } from 'preact';

/** True while commands run, when a button that changes anything would be refused. */
export const IsBusy = createContext(false);

/** The paths in the output that lead somewhere. */
export const Files = createContext<ReadonlySet<string>>(new Set());
