import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import electronPath from 'electron';
import { _electron, chromium } from 'playwright-core';
import { scratchEnvironment } from './cli.ts';
import { ROOT, driveGate, startGate, until } from './gate.ts';

export const SANDBOX_ARGS = process.getuid() === 0 ? ['--no-sandbox'] : [];
export const ELECTRON_ARGS = [...SANDBOX_ARGS, ROOT];

/** A scratch environment that can still reach the virtual desktop. */
export function desktopEnvironment(extra = {}) {
  const { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS, ASSENT_DESKTOP_HOME } = process.env;
  assert.ok(ASSENT_DESKTOP_HOME, 'Run this under scripts/virtual-desktop.');
  return scratchEnvironment({ DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS, LANG: 'C.UTF-8', ...extra });
}

/** Makes the data folder, with a free port in its settings, and returns what drives the gate once it runs. */
export async function prepareDataFolder(t, env, settings = {}, seed = () => {}) {
  const first = await startGate(t, { folder: env.ASSENT_HOME, home: env.HOME });
  await first.board('PUT', '/api/settings', { port: Number(new URL(first.url).port), firstRunDone: true, ...settings });
  await seed(first);
  await first.gate.close();
  return driveGate(first.url, first.boardKey);
}

/** The built app in real Electron, on whatever data folder `env` names. */
export async function startElectron(t, env, args = []) {
  const app = await _electron.launch({
    executablePath: electronPath,
    args: [...ELECTRON_ARGS, ...args],
    env,
    timeout: 120_000,
  });
  t.after(() => app.close().catch(() => {}));
  const windowWhere = (fits) =>
    until(() => app.windows().find((page) => page.url().startsWith('assent:') && fits(page.url())), 'a window');
  return {
    app,
    env,
    mainWindow: () => windowWhere((url) => !url.includes('approval.html')),
    dialog: () => windowWhere((url) => url.includes('approval.html')),
  };
}

/** The app on a new data folder, which `seed` fills first, once its gate answers. */
export async function launchApp(t, { env = desktopEnvironment(), settings, seed, gate, args } = {}) {
  gate ??= await prepareDataFolder(t, env, settings, seed);
  const started = await startElectron(t, env, args);
  await until(() => gate.board('GET', '/api/settings').catch(() => {}), 'the gate');
  return { ...gate, ...started };
}

export async function launchBrowser(t) {
  const browser = await chromium.launch({
    executablePath: execFileSync(
      'sh',
      ['-c', 'command -v chromium || command -v chromium-browser || command -v google-chrome'],
      { encoding: 'utf8' },
    ).trim(),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
    env: scratchEnvironment(),
  });
  t.after(() => browser.close());
  return browser;
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run()');
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' | ')}`),
    [],
  );
}

/** Saves test-results/NAME.png: of a page, or else of the whole desktop. */
export async function screenshot(name, page) {
  const path = join(ROOT, 'test-results', `${name}.png`);
  mkdirSync(join(path, '..'), { recursive: true });
  if (page) await page.screenshot({ path });
  else execFileSync('import', ['-window', 'root', path]);
}
