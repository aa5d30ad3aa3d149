const { setTimeout: delay } = require('node:timers/promises');

const TIMEOUT_MS = Number(process.env.EDITOR_TEST_WAIT_MS ?? 120_000);
exports.TIMEOUT_MS = TIMEOUT_MS;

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
