import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { apply } from '../../server/src/app/edit/apply.ts';
import { revert } from '../../server/src/app/edit/revert.ts';
import { Project } from '../../server/src/app/project/project.ts';
import { languageOfPath } from '../../server/src/core/syntax/languages/index.ts';
import { allItems } from '../../server/src/core/syntax/outline.ts';
import { lineEnd, lineStart } from '../../server/src/core/text/lines.ts';
import { syntax } from '../../server/src/host/grammars.ts';
import { seeded } from '../support/reliability-arbitraries.mjs';
import { folderWith, read } from '../support/reliability.mjs';

// PLANSTEP_SOURCES names another folder of source files to try.
const FOLDERS = process.env.PLANSTEP_SOURCES?.split(path.delimiter) ?? [
  'test/fixtures/sources',
  'server/src/core',
  'test/unit',
];
const RUNS = process.env.PLANSTEP_SOURCES ? 300 : 40;

const scopesOf = (item) => (item.parent ? [...scopesOf(item.parent), item.parent] : []);
const isInFunction = (item) => scopesOf(item).some(({ body }) => body.holds === 'statements');
const declared = (outline) => allItems(outline.items).filter((item) => item.name !== undefined && !isInFunction(item));

/** Each declaration with its scopes and its code, in no order. */
const contentsOf = (outline) =>
  declared(outline)
    .map((item) => {
      const code = item.body && item.body.holds !== 'statements' ? '' : outline.textOf(item).replace(/,$/, '');
      return [...scopesOf(item), item].map(({ name, qualifier = '' }) => `${name} ${qualifier}`).join(' > ') + code;
    })
    .sort();

/** The declarations that have lines of their own, and whose scopes a plan can name. */
function removable(outline) {
  const { text } = outline;
  const hasOwnLines = ({ commentStart, end }) =>
    (text.slice(lineStart(text, commentStart), commentStart) + text.slice(end, lineEnd(text, end))).trim() === '';
  const canBeNamed = ({ name, noun }) => name !== undefined && !name.includes('`') && noun !== 'group';
  return declared(outline).filter(
    (item) => hasOwnLines(item) && item.noun !== 'group' && scopesOf(item).every(canBeNamed),
  );
}

const titleOf = ({ name, noun, qualifier }) =>
  noun === 'impl' && qualifier !== 'impl' ? `impl ${qualifier} for ${name}` : name;

function planFor(name, item, code) {
  const scope = item.parent ? ` to \`${titleOf(item.parent)}\`` : '';
  return `# Plan\n\n- [ ] **Step 1: Code**\n\nIn \`${name}\`, add this${scope}:\n\n${'`'.repeat(8)}${name.split('.').at(-1)}\n${code}\n${'`'.repeat(8)}\n`;
}

describe('taking a declaration out of a real file, and placing it again', () => {
  for (const folder of FOLDERS) {
    it(`gives the same declarations in the same scopes, once, and can be reverted: ${folder}`, async () => {
      const names = readdirSync(folder, { recursive: true }).filter(
        (name) => typeof languageOfPath(name)?.grammar === 'string',
      );
      const handedOver = [];
      let tried = 0;
      const choices = fc.noBias(fc.tuple(fc.constantFrom(...names.sort()), fc.nat(), fc.constantFrom('\n', '\r\n')));
      const property = fc.asyncProperty(choices, async ([source, pick, ending]) => {
        const [name, language] = [path.basename(source), languageOfPath(source)];
        const text = readFileSync(path.join(folder, source), 'utf8').replaceAll('\r\n', '\n');
        const original = syntax.file(language, text);
        const items = removable(original);
        fc.pre(items.length > 0 && original.errors.length === 0);
        const item = items[pick % items.length];
        const [start, end] = [lineStart(text, item.commentStart), lineEnd(text, item.end)];
        const without = text.slice(0, start) + text.slice(end + 1);
        const saved = without.replaceAll('\n', ending);
        fc.pre(syntax.file(language, without).errors.length === 0);

        const root = folderWith({ [name]: saved, 'plan.md': planFor(name, item, text.slice(start, end)) });
        const plan = { project: new Project(root, { warn: assert.fail }), path: 'plan.md' };
        tried++;
        const { ids } = await apply(plan, {}).catch(() => ({ ids: [] }));
        const placed = read(root, name);
        if (ids.length === 0) {
          handedOver.push(`${source} ${item.name}`);
          return assert.equal(placed, saved);
        }
        const result = syntax.file(language, placed.replaceAll('\r\n', '\n'));
        assert.deepEqual([contentsOf(result), result.errors], [contentsOf(original), []], `${source} ${item.name}`);
        assert.deepEqual((await apply(plan, {})).ids, []);
        assert.equal(read(root, name), placed);
        await revert(plan, []);
        assert.equal(read(root, name), saved);
      });
      await fc.assert(property, { ...seeded(RUNS), endOnFailure: true });
      assert.ok(handedOver.length <= tried / 4, `of ${tried}, these were handed over: ${handedOver.join(', ')}`);
    });
  }
});
