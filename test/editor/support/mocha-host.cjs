// VS Code loads this file in its extension host and calls run(); a rejection makes it exit with 1.
const { writeFileSync } = require('node:fs');
const { format } = require('node:util');

exports.run = async function run() {
  const { default: Mocha } = await import('mocha');
  // VS Code forwards console arguments one by one, which would leave mocha's `%d` unfilled.
  Mocha.reporters.Base.consoleLog = (...parts) => console.log(format(...parts));

  const mocha = new Mocha({ color: false, timeout: 240_000, failZero: true, forbidOnly: true, forbidPending: true });
  mocha.addFile(process.env.EDITOR_TEST_SUITE);
  const failures = await new Promise((done) => mocha.run(done));
  if (failures > 0) throw new Error('The suite failed, or has no tests.');
  writeFileSync(process.env.EDITOR_TEST_PASSED_FILE, '');
};
