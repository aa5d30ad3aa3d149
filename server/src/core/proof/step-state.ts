export type StepState = 'todo' | 'passed' | 'failed' | 'review' | 'ticked';

export const isSettled = (state?: StepState): boolean => state === 'passed' || state === 'ticked';
