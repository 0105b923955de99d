import { Menu, Tray, app, type MenuItemConstructorOptions } from 'electron';
import { API } from '../../shared/api/index.ts';
import type { Approval } from '../../shared/approval.ts';
import { headlineOf } from '../../shared/headline.ts';
import { placeOfQuestion, titleText } from '../../shared/session-words.ts';
import { clipped, visible } from '../../shared/visible.ts';
import type { Desktop } from './context.ts';
import type { DialogWindow } from './dialog-window.ts';
import { excerptOf } from './excerpt.ts';
import type { MainWindow } from './main-window.ts';
import type { Questions } from './questions.ts';

const MOST_LISTED = 8;
const LABEL_LENGTH = 48;
const TITLE_LENGTH = 24;
const IS_MAC = process.platform === 'darwin';

/** The macOS menu bar tints a template icon and writes the number beside it. Elsewhere the icon holds the number. */
function iconName(count: number, isDenyingAll: boolean): string {
  if (IS_MAC) return isDenyingAll ? 'tray-pausedTemplate' : 'tray-idleTemplate';
  if (isDenyingAll) return 'tray-paused';
  return count === 0 ? 'tray-idle' : `tray-${count > 9 ? 'many' : count}`;
}

function sessionSuffix(approval: Approval, language: string): string {
  if (approval.kind !== 'request' || !approval.session) return '';
  const place = clipped(placeOfQuestion(approval, language), LABEL_LENGTH).toWellFormed();
  return ` — ${[place, titleText(approval.session, language, TITLE_LENGTH)].filter(Boolean).join(' · ')}`;
}

export class TrayIcon {
  readonly #desktop: Desktop;
  readonly #dialog: DialogWindow;
  readonly #main: MainWindow;
  readonly #tray: Tray;
  #count = 0;

  constructor(desktop: Desktop, dialog: DialogWindow, main: MainWindow) {
    this.#desktop = desktop;
    this.#dialog = dialog;
    this.#main = main;
    this.#tray = new Tray(desktop.icon(iconName(0, desktop.settings.denyAll)));
    // On macOS a click opens the menu.
    if (!IS_MAC) this.#tray.on('click', () => (this.#count > 0 ? dialog.open() : main.open()));
  }

  show({ approvals, missed }: Questions) {
    const { words, settings } = this.#desktop;
    const count = (this.#count = approvals.length);
    const status = settings.denyAll
      ? words('denyingAll')
      : count > 0
        ? words('waiting', { count })
        : words('nothingWaiting');
    this.#tray.setImage(this.#desktop.icon(iconName(count, settings.denyAll)));
    this.#tray.setToolTip(`Assent: ${status}`);
    if (IS_MAC) this.#tray.setTitle(count > 0 ? String(count) : '');

    const missedMenu = { label: words('missed', { count: missed.length }), submenu: this.#list(missed, true) };
    this.#tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: status, enabled: false },
        ...this.#list(approvals, false),
        ...(missed.length > 0 ? [missedMenu] : []),
        { type: 'separator' },
        { label: words('open'), click: () => this.#main.open() },
        {
          label: words('denyAll'),
          type: 'checkbox',
          checked: settings.denyAll,
          click: () =>
            void this.#desktop
              .call(API.instance.changeSettings, { body: { denyAll: !settings.denyAll } })
              .catch(console.error),
        },
        { type: 'separator' },
        { label: words('quit'), click: () => app.quit() },
      ]),
    );
  }

  destroy() {
    this.#tray.destroy();
  }

  #list(questions: Approval[], isMissed: boolean): MenuItemConstructorOptions[] {
    const { words, language } = this.#desktop;
    return questions.slice(0, MOST_LISTED + 1).map((approval, index) => {
      const asker = approval.kind === 'request' ? visible(approval.agent.name) : headlineOf(approval, language);
      const label =
        index < MOST_LISTED
          ? `${asker}: ${excerptOf(approval, language, LABEL_LENGTH)}${sessionSuffix(approval, language)}`
          : words('more', { count: questions.length - index });
      // A menu reads a single ampersand as the mark of an access key.
      return {
        label: label.replaceAll('&', '&&'),
        click: () => this.#dialog.open({ approvalId: approval.id, isMissed }),
      };
    });
  }
}
