import assert from 'node:assert/strict';

const MOST_PRESSES = 60;

/** The task page, by the roles and words that a screen reader has. */
export function taskPageOf(page) {
  const frame = page.frameLocator('iframe.webview').frameLocator('#active-frame');
  const header = frame.getByRole('banner');
  const card = (title) => frame.locator('section').filter({ has: frame.getByRole('heading', { name: title }) });
  const focused = () =>
    frame
      .locator('body')
      .evaluate(
        ({ ownerDocument: { activeElement: one } }) => one.ariaLabel ?? one.placeholder ?? one.innerText.trim(),
      );
  return {
    focused,
    async tabTo(name) {
      for (let presses = 0; !name.test(await focused()); presses++) {
        assert.ok(presses < MOST_PRESSES, `Tab does not reach ${name}`);
        await page.keyboard.press('Tab');
      }
    },
    frame,
    header,
    card,
    toggle: (title) => frame.getByRole('heading', { name: title }).getByRole('button'),
    primary: (name) => header.getByRole('button', { name, exact: true }),
    button: (name) => frame.getByRole('main').getByRole('button', { name, exact: true }),
    notice: frame.getByRole('alert'),
    evaluate: (work) => frame.locator('body').evaluate(work),
  };
}
