import { until } from './until.cjs';

const TIMEOUT_MS = 45_000;
const RETRY_MS = 5000;

/** What a user sees and does in a window, by the roles and words that are on the screen. */
export function workbenchOf(page) {
  page.setDefaultTimeout(TIMEOUT_MS);
  const quickInput = page.locator('.quick-input-widget');
  const editor = page.locator('.editor-group-container.active .monaco-editor').first();
  const sidebar = page.locator('.part.sidebar');
  const terminal = (text) => page.locator('.xterm-rows > div').filter({ hasText: text });
  const row = (name) => sidebar.getByRole('treeitem', { name });

  async function type(text) {
    await page.keyboard.press('F1');
    await quickInput.getByRole('textbox').fill(text);
  }

  async function pick(typed, label) {
    await type(typed);
    await quickInput.getByRole('option').filter({ hasText: label }).first().click();
  }

  /** VS Code drops a click on a lens or a row that it is redrawing, so click again if `effect` does not show. */
  const clickUntil = (effect, click) =>
    until(async () => {
      if (!(await effect.isVisible())) await click({ timeout: RETRY_MS });
      await effect.waitFor({ timeout: RETRY_MS });
    });

  const lens = (name) => editor.locator('.codelens-decoration').filter({ hasText: name });

  return {
    row,
    sidebar,
    focusedRow: () => sidebar.locator('.monaco-list-row.focused').getAttribute('aria-label'),
    lens,
    status: (text) => page.locator('.statusbar-item').filter({ hasText: text }),
    toast: (text) => page.locator('.notification-toast').filter({ hasText: text }),
    terminal,
    problems: (count) => page.locator('#status\\.problems').filter({ hasText: new RegExp(`^\\s*${count}\\s`) }),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    command: (title) => pick(`>${title}`, title),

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

    /** Scrolls the terminal up to `text`, and Ctrl+clicks it. */
    async followTerminalLink(text) {
      await page.locator('.terminal-wrapper.active .xterm-screen').first().hover();
      const line = terminal(text).first();
      await until(async () => {
        if (await line.isVisible()) return;
        await page.mouse.wheel(0, -100);
        throw new Error(`The terminal has no ${text}`);
      });
      const [box, shown] = [await line.boundingBox(), await line.textContent()];
      const last = await line.locator('span').last().boundingBox();
      const x = box.x + ((last.x + last.width - box.x) / shown.length) * (shown.indexOf(text) + 2);
      await page.mouse.move(x, box.y + box.height / 2);
      await page.locator('.xterm-cursor-pointer, .monaco-hover:has-text("Open")').first().waitFor();
      await page.keyboard.down('Control');
      await page.mouse.click(x, box.y + box.height / 2);
      await page.keyboard.up('Control');
    },

    clickOnLens: (name, button, effect) =>
      clickUntil(effect, (options) => lens(name).getByText(button, { exact: true }).click(options)),

    /** A row's buttons appear under the pointer. */
    clickOnRow: (name, button, effect) =>
      clickUntil(effect, async (options) => {
        await row(name).hover(options);
        await row(name).getByRole('button', { name: button }).click(options);
      }),
  };
}
