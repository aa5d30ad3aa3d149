import { forEach, type Kind } from '../kind';
import { ownLines } from '../output';
import { heldIf, quoted } from '../verdict';

/** The output is blank. A search may then exit 1. */
export interface Silent {
  kind: 'silent';
}

export const silent: Kind<Silent> = {
  describe: () => 'prints nothing',
  judge: (_, outcome) => forEach(outcome, (seen) => heldIf(ownLines(seen).length === 0, quoted(ownLines(seen)[0]))),
};
