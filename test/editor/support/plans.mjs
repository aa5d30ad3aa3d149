export const PLAN = 'docs/plans/task.md';

/** A plan whose steps are `[title, words]`. */
export const planOf = (steps, { title = 'A task', above = '' } = {}) =>
  `# ${title}\n\n${above}## Steps\n\n${steps.map(([name, words], at) => `- [ ] **${at + 1}. ${name}.** ${words}\n`).join('')}`;

export const editOf = (id, path, before, after) =>
  `**${id}.** In \`${path}\`, the line\n\n\`\`\`\n${before}\n\`\`\`\n\nbecomes\n\n\`\`\`\n${after}\n\`\`\`\n\n`;

/** `node wait.cjs` notes each start in `starts`, prints a line, and ends once there is a file `go`. */
export const WAITING = {
  '.gitignore': 'starts\ngo\n',
  'wait.cjs': `const fs = require('fs');
fs.appendFileSync('starts', process.pid + '\\n');
console.log('waiting for go');
setInterval(() => fs.existsSync('go') && process.exit(0), 50);
setTimeout(() => process.exit(1), 300_000);
`,
};
