import { VERIFY_EXPLANATIONS } from '../verify/explanations';
import type { Explanation } from './diagnostic';
import { DIAGNOSTICS, OVERRIDING } from './index';
import { stepDiffers } from './step-differs';

const ALL = [...DIAGNOSTICS, stepDiffers, ...OVERRIDING, ...VERIFY_EXPLANATIONS];

export type Code = (typeof ALL)[number]['code'];

/** The explanation of every diagnostic. The reference page and the settings schema are made from this. */
export const CODES = Object.fromEntries(ALL.map((one): [Code, Explanation] => [one.code, one])) as Record<
  Code,
  Explanation
>;
