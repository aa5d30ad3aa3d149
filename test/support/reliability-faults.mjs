import { edit } from './reliability.mjs';

export const SUBJECT = 'Renew the files';

/** A task that edits several files, passes a gate and commits. Each command leaves its name in the ignored `ran`. */
export function taskWith(count, fillerLines) {
  const names = Array.from({ length: count }, (_, n) => `src/f${n}.txt`);
  const filler = 'filler\n'.repeat(fillerLines);
  const textsWith = (word) => Object.fromEntries(names.map((name) => [name, `${filler}${word}\n${filler}`]));
  const plan = `# Task

**Commit subject:** \`${SUBJECT}\`
**Log row:** the Task cell is \`renew\`.

## Files

- Modify: ${[...names, 'docs/log.md'].map((name) => `\`${name}\``).join(', ')}.
- Do not touch: any other file.

## Edits

${names.map((name, n) => edit(name, 'stale()', 'renewed = 1', `E${n + 1}`)).join('')}
## Steps

- [ ] **1. Start.** \`sh step.sh one\` prints \`one\`.
- [ ] **2. Edit.** Make E1 to E${count}.
- [ ] **3. Go on.** \`sh step.sh three\` prints \`three\`.
- [ ] **4. Run the gate.** \`sh step.sh gate\` prints \`gate\`.
- [ ] **5. Log and commit.** Add the log row. Stage with \`git add src docs/log.md\`, then commit.

## Done when

- \`git status --short\` prints nothing.
`;
  const [before, after] = [textsWith('stale()'), textsWith('renewed = 1')];
  const files = {
    ...before,
    'plan.md': plan,
    'step.sh': 'echo "$1" | tee -a ran\n',
    '.gitignore': 'ran\n',
    'docs/log.md': '| Task | Date |\n| --- | --- |\n',
  };
  return { files, names, before, after };
}
