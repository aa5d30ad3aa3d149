import assert from 'node:assert/strict';
import { TIMEOUT_MS, until } from './until.cjs';

const RETRY_MS = 5000;

/** What a user sees and does in a window, by the roles and words that are on the screen. */
export function workbenchOf(page) {
  page.setDefaultTimeout(TIMEOUT_MS);
  const quickInput = page.locator('.quick-input-widget');
  const editor = page.locator('.editor-group-container .monaco-editor').first();
  const sidebar = page.locator('.part.sidebar');
  const terminal = (text) => page.locator('.xterm-rows > div').filter({ hasText: text });
  const row = (name) => sidebar.getByRole('treeitem', { name });

  async function type(text) {
    await page.keyboard.press('F1');
    await quickInput.getByRole('textbox').fill(text);
  }

  /** The palette lists what there was when it opened, and the extension may still be starting. */
  const pick = (typed, label) =>
    until(async () => {
      await type(typed);
      await quickInput
        .getByRole('option')
        .filter({ hasText: label })
        .first()
        .waitFor({ timeout: RETRY_MS })
        .catch(async (error) => {
          await page.keyboard.press('Escape');
          throw error;
        });
    }).then(() => quickInput.getByRole('option').filter({ hasText: label }).first().click());

  /** VS Code drops a click on a lens or a row that it is redrawing, so click again if `effect` does not show. */
  const clickUntil = (effect, click) =>
    until(async () => {
      if (!(await effect.isVisible())) await click({ timeout: RETRY_MS });
      await effect.waitFor({ timeout: RETRY_MS });
    });

  const lens = (name) => editor.locator('.codelens-decoration').filter({ hasText: name });

  return {
    row,
    quickInput,
    clickUntil,
    tab: (name) => page.locator('.tab').filter({ hasText: name }),
    dialog: page.locator('.monaco-dialog-box'),
    sidebar,
    lens,
    status: (text) => page.locator('.statusbar-item').filter({ hasText: text }),
    toast: (text) => page.locator('.notification-toast').filter({ hasText: text }),
    terminal,
    problems: (count) => page.locator('#status\\.problems').filter({ hasText: new RegExp(`^\\s*${count}\\s`) }),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    command: (title) => pick(`>${title}`, title),

    async commandByKeys(title) {
      await type(`>${title}`);
      await quickInput.locator('.monaco-list-row.focused').filter({ hasText: title }).waitFor();
      await page.keyboard.press('Enter');
    },

    /** Moves the selected line, which holds `text`, to just above the one that holds `other`. */
    moveLineAbove: (text, other) =>
      until(async () => {
        const topOf = async (words) => (await editor.locator('.view-line').filter({ hasText: words }).boundingBox()).y;
        const { height } = await editor.locator('.view-line').first().boundingBox();
        const [own, target] = [await topOf(text), await topOf(other)];
        if (own < target && target - own < 3 * height) return;
        await page.keyboard.press(own < target ? 'Alt+ArrowDown' : 'Alt+ArrowUp');
        await until(async () => assert.notEqual(await topOf(text), own));
        throw new Error(`${text} is not above ${other}`);
      }),

    async open(path) {
      const name = path.split('/').at(-1);
      await pick(path, name);
      await page.locator(`.editor-group-container.active .monaco-editor[data-uri$="${name}"]`).waitFor();
    },

    async goToLine(line) {
      await type(`:${line}`);
      await quickInput.getByRole('option', { name: new RegExp(`line ${line}\\b`) }).waitFor();
      await page.keyboard.press('Enter');
      await quickInput.waitFor({ state: 'hidden' });
    },

    async showChecklist() {
      const tab = page.locator('.activitybar').getByRole('tab', { name: 'Planstep' });
      await tab.waitFor();
      await clickUntil(sidebar.getByRole('heading', { name: 'Planstep' }), (options) => tab.click(options));
    },

    clickOnLens: (name, button, effect) =>
      clickUntil(effect, (options) => lens(name).getByText(button, { exact: true }).click(options)),
  };
}
