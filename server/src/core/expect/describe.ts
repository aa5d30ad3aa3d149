import { kindOf, type Check } from './check';

/** A check in plain words, so that a person can see how the plan was read. */
export const describe = (check: Check): string => kindOf(check).describe(check);
