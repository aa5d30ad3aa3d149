/** Node 20 has no quick optimising compiler, so its slow one is given smaller jobs, and sooner. */
const EARLY_OPTIMISING =
  parseInt(process.versions.v8) < 12 ? '--interrupt-budget=40000 --max-inlined-bytecode-size-cumulative=200' : '';

/** For a long plan, which would otherwise be read by slow code, in a heap too small for its garbage. */
const LONG_PLANS = `--semi-space-growth-factor=16 ${EARLY_OPTIMISING}`;

export const V8_FLAGS = {
  /** Undoes `brief`. */
  usual: '--sparkplug --regexp-optimization --regexp-peephole-optimization --regexp-tier-up-ticks=1',
  /** A check runs hundreds of patterns and functions a few times each. Optimising them would take longer than that. */
  brief: '--no-sparkplug --no-regexp-optimization --no-regexp-peephole-optimization --regexp-tier-up-ticks=30',
  /** Follows `brief`. A check keeps most of what it makes, so a full collection would free little. */
  busy: `--sparkplug --regexp-optimization --heap-growing-percent=400 ${LONG_PLANS}`,
  /** On a loaded machine, each small collection would hold up a keystroke until its helper threads got a core. */
  serving: `--no-parallel-scavenge --always-sparkplug ${LONG_PLANS}`,
};
