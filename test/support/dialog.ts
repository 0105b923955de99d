import { execFileSync } from 'node:child_process';
import { until } from './gate.ts';

const output = (program, ...args) => execFileSync(program, args.map(String), { encoding: 'utf8' }).trim();
export const xdotool = (...args) => output('xdotool', ...args);
export const dunstctl = (...args) => output('dunstctl', ...args);

export const notificationCount = () => Number(dunstctl('count', 'displayed')) + Number(dunstctl('count', 'waiting'));

/** The approval window as the system sees it. `desktop` is what `launchApp` returns. */
export const dialogWindow = ({ app }) =>
  app.evaluate(({ BrowserWindow }) => {
    const window = BrowserWindow.getAllWindows().find((each) => each.webContents.getURL().includes('approval.html'));
    return window && { isVisible: window.isVisible(), isFocused: window.isFocused(), ...window.getContentBounds() };
  });

export const dialogHidden = (desktop) =>
  until(async () => !(await dialogWindow(desktop))?.isVisible, 'the dialog to go');

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Waits until the dialog is on screen with a question that holds `text`, and returns its page. */
export async function dialogShowing(desktop, text = '') {
  const page = await desktop.dialog();
  await page.locator('.approval-body', { hasText: text }).waitFor({ timeout: 60_000 });
  await until(async () => (await dialogWindow(desktop)).isVisible, 'the dialog to appear');
  return page;
}

/** `remember` is the menu's label, such as "1 hour". */
export async function allow(page, { remember } = {}) {
  if (remember) await page.getByLabel('Remember', { exact: true }).selectOption({ label: remember });
  await button(page, 'Allow').click();
}

export async function deny(page, { remember, note } = {}) {
  if (remember) await page.getByLabel('Remember', { exact: true }).selectOption({ label: remember });
  if (note) {
    await button(page, 'Deny with a note…').click();
    await page.getByLabel('Note for the agent').fill(note);
  }
  await button(page, 'Deny').click();
}
