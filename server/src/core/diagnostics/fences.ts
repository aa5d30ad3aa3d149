import { fenceNested } from './fence-nested';

export const fences = fenceNested.find;
