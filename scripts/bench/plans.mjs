// The generated projects that every tool is measured on.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratch } from './measure.mjs';

const EDITS_PER_TARGET = 10;

const fence = (text, language = 'js') => `\`\`\`${language}\n${text}\n\`\`\``;

function change(task, number) {
  const name = `sum${task}x${number}`;
  const before = `function ${name}() {\n${'  total += step(total);\n'.repeat(6)}}`;
  const path = `src/t${task}/m${Math.floor(number / EDITS_PER_TARGET)}.js`;
  return { id: `E${number + 1}`, name, path, before, after: before.replace('()', '(total)') };
}

const native = {
  head: (task) =>
    `# M1 task ${task}: pass the total in\n\n**Commit subject:** \`Pass the total in, part ${task}\`\n\n## Edits`,
  section: ({ id, name, path, before, after }) =>
    `### \`${path}\`\n\n**${id}.** The lines\n\n${fence(before)}\n\nbecome\n\n${fence(after)}\n\n` +
    `The callers of \`${name}\` pass **total** in, so \`step\` needs no change.`,
  tail: [
    '## Steps\n',
    '- [ ] **1. Watch it fail.** `node --test` fails with `total is not defined`.',
    '- [ ] **2. Edit.** Make the edits.',
    '- [ ] **3. Run the gate.** `npm run gate`, timeout 120000 ms. The last line is `gate: ok`.',
    '- [ ] **4. Commit.** Stage with `git add src`, then commit.',
  ].join('\n'),
};

const stepHeavy = {
  head: (task) => `# Totals ${task} Implementation Plan\n\n**Goal:** Pass the total in.`,
  section: ({ id, name, path, before, after }) =>
    [
      `### Task ${id.slice(1)}: Pass the total to ${name}`,
      `**Files:**\n- Modify: \`${path}\``,
      '**Step 1: Run the test to verify it fails**',
      `Run: \`node --test test/${name}.test.js\`\nExpected: FAIL with "total is not defined"`,
      '**Step 2: Write the implementation**',
      `In \`${path}\`, replace:\n\n${fence(before)}\n\nwith:\n\n${fence(after)}`,
      '**Step 3: Run the test to verify it passes**',
      `Run: \`node --test test/${name}.test.js\`\nExpected: PASS`,
      '**Step 4: Commit**',
      fence(`git add ${path}\ngit commit -m "Pass the total to ${name}"`, 'bash'),
    ].join('\n\n'),
  tail: '## Notes\n\nNothing else changes.',
};

// With no commit subject to look for, `check` does not start git.
const subjectless = { ...native, head: (task) => native.head(task).replace(/\*\*Commit subject.*\n\n/, '') };

export const STYLES = { native, subjectless, 'step-heavy': stepHeavy };

/** A plan of about `bytes`, and its targets. */
function taskFiles(style, task, bytes, planPath) {
  const files = {};
  let plan = style.head(task);
  for (let number = 0; plan.length + style.tail.length < bytes; number++) {
    const one = change(task, number);
    files[one.path] = `${files[one.path] ?? ''}${one.before}\n\n`;
    plan += `\n\n${style.section(one)}`;
  }
  return { ...files, [planPath]: `${plan}\n\n${style.tail}\n` };
}

/** A git repository of `tasks` plans, `perFolder` to a chain, padded with `otherFiles`. */
export function project({ style = native, bytes = 6000, tasks = 1, perFolder = tasks, otherFiles = 0 }) {
  const root = mkdtempSync(join(scratch, 'project-'));
  const plans = Array.from(
    { length: tasks },
    (_, at) => `docs/plans/M${Math.floor(at / perFolder) + 1}/${String(at + 1).padStart(3, '0')}-task.md`,
  );
  const files = Object.assign({}, ...plans.map((path, at) => taskFiles(style, at + 1, bytes, path)));
  for (let at = 0; at < otherFiles; at++) files[`lib/p${Math.floor(at / 250)}/f${at}.js`] = '';
  for (const folder of new Set(Object.keys(files).map(dirname))) mkdirSync(join(root, folder), { recursive: true });
  for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text);

  const settings = ['user.name=Bench', 'user.email=bench@planstep.invalid', 'commit.gpgsign=false', 'gc.auto=0'];
  const git = (...args) => execFileSync('git', [...settings.flatMap((one) => ['-c', one]), ...args], { cwd: root });
  git('init', '--quiet', '--template=');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Start');
  return { root, plans };
}
