import { setFlagsFromString } from 'node:v8';

const LONG_PLAN = 200_000;

/** The launcher has V8 leave patterns unoptimised for a brief command. A long plan runs them too often for that. */
export function tuneForPlan(length: number): void {
  if (length > LONG_PLAN) setFlagsFromString('--regexp-optimization');
}
