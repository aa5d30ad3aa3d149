import { setFlagsFromString } from 'node:v8';

/** Tunes this process for short bursts of work that someone waits for, such as keystrokes. */
export function favourQuickAnswers(): void {
  // On a busy machine, each small garbage collection would hold up a keystroke until its helper threads got a core.
  setFlagsFromString('--no-parallel-scavenge');
  // The first keystrokes in a long plan would otherwise run in the interpreter, in a heap too small for their garbage.
  setFlagsFromString('--always-sparkplug');
  setFlagsFromString('--semi-space-growth-factor=16');
  // Node 20 has no quick optimising compiler, so its slow one is given smaller jobs, and sooner.
  if (parseInt(process.versions.v8) < 12)
    setFlagsFromString('--interrupt-budget=40000 --max-inlined-bytecode-size-cumulative=200');
}
