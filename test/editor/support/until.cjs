const { setTimeout: delay } = require('node:timers/promises');

const TIMEOUT_MS = 90_000;

/** Tries `check` until it stops throwing, and gives its result. At the deadline, its last error is the test's. */
exports.until = async function until(check, timeout = TIMEOUT_MS) {
  for (const deadline = Date.now() + timeout; ; await delay(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
};
