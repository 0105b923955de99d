import { execFileSync } from 'node:child_process';
import { launchApp } from './desktop.ts';
import { command, until } from './gate.ts';

const output = (program, ...args) =>
  execFileSync(program, args.map(String), { encoding: 'utf8', timeout: 60_000 }).trim();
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

/** Waits until the question on screen takes an answer. */
export const armed = (page) => page.locator('.approval-actions button[aria-disabled=false]').first().waitFor();

/** Puts the real pointer on an element of the dialog. */
export async function pointAt(desktop, locator) {
  const [window, box] = [await dialogWindow(desktop), await locator.boundingBox()];
  xdotool('mousemove', Math.round(window.x + box.x + box.width / 2), Math.round(window.y + box.y + box.height / 2));
}

/** The app in the tray, with the project "shop" and a curator. `ask` may be left unanswered. */
export async function launchWithAgent(t, { settings, ...options } = {}) {
  const desktop = await launchApp(t, {
    args: ['--hidden'],
    settings: { timeoutSeconds: 300, ...settings },
    ...options,
  });
  await desktop.addProject();
  const agent = await desktop.addAgent({ name: 'Claude Code' });
  function ask(request, { signal, as = agent } = {}) {
    const decision = as.check(typeof request === 'string' ? command(request) : request, { signal });
    decision.catch(() => {});
    return decision;
  }
  return { ...desktop, agent, ask };
}

export async function denyAllWaiting({ board, answer }) {
  for (const approval of (await board('GET', '/api/approvals')).approvals) await answer(approval, { result: 'Denied' });
}

export async function watchTray(app) {
  // A tray cannot be read back, so what it is given is noted on the way.
  await app.evaluate(({ Tray }) => {
    globalThis.tray = {};
    for (const name of ['setImage', 'setContextMenu']) {
      const real = Tray.prototype[name];
      Tray.prototype[name] = function (value) {
        globalThis.tray[name] = value;
        return real.call(this, value);
      };
    }
  });
  const iconBecomes = (name) =>
    until(async () => (await app.evaluate(() => globalThis.tray.setImage))?.endsWith(`tray-${name}.png`), name);
  const labels = () =>
    app.evaluate(() => globalThis.tray.setContextMenu?.items.map(({ label }) => label).filter(Boolean) ?? []);
  const choose = (label) =>
    app.evaluate(
      (_, wanted) => globalThis.tray.setContextMenu.items.find((item) => item.label === wanted).click(),
      label,
    );
  return { iconBecomes, labels, choose };
}
