import { join } from 'node:path';
import { BrowserWindow, nativeTheme, type BrowserWindowConstructorOptions } from 'electron';
import { APP_ROOT } from '../startup/installation.ts';
import type { Desktop } from './context.ts';
import { ORIGIN } from './security.ts';

/** A page that crashes again at once is reloaded no faster than this. */
const RELOAD_REST_MS = 2000;

/** A hidden, sandboxed window on one of the app's pages, which reloads if its renderer dies. */
export function pageWindow(desktop: Desktop, path: string, options: BrowserWindowConstructorOptions): BrowserWindow {
  const window = new BrowserWindow({
    show: false,
    icon: desktop.icon('app'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1c20' : '#ffffff',
    ...options,
    webPreferences: {
      ...options.webPreferences,
      preload: join(APP_ROOT, 'out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });

  let reloadAt = 0;
  window.webContents.on('render-process-gone', () => {
    reloadAt = Math.max(Date.now(), reloadAt + RELOAD_REST_MS);
    setTimeout(() => window.isDestroyed() || window.webContents.reload(), reloadAt - Date.now());
  });
  window.loadURL(ORIGIN + path).catch((error: unknown) => window.isDestroyed() || console.error(error));
  return window;
}
