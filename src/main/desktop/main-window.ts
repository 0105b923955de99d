import type { BrowserWindow } from 'electron';
import type { LiveEvent } from '../../shared/events.ts';
import type { Desktop } from './context.ts';
import { pageWindow } from './page-window.ts';

/** Exists only while it is open, so that a closed one costs no memory. */
export class MainWindow {
  readonly #desktop: Desktop;
  #window?: BrowserWindow;

  constructor(desktop: Desktop) {
    this.#desktop = desktop;
  }

  /** `path` is the screen that a new window starts on. An open one is not moved, since it may hold unsaved work. */
  open(path = '/') {
    this.#window ??= pageWindow(this.#desktop, path, {
      width: 1120,
      height: 740,
      minWidth: 480,
      minHeight: 420,
      autoHideMenuBar: true,
    }).on('closed', () => (this.#window = undefined));
    if (this.#window.isMinimized()) this.#window.restore();
    this.#window.show();
  }

  announce(event: LiveEvent) {
    this.#window?.webContents.send('event', event);
  }

  destroy() {
    this.#window?.destroy();
  }
}
