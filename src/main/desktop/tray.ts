import { Menu, Tray, type MenuItemConstructorOptions } from 'electron';
import type { Agent } from '../../shared/agent.ts';
import { API } from '../../shared/api/index.ts';
import type { Approval } from '../../shared/approval.ts';
import { askerText, headlineOf } from '../../shared/headline.ts';
import { placeOfQuestion, titleText } from '../../shared/session-words.ts';
import type { Settings } from '../../shared/settings.ts';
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

type State = 'paused' | 'waiting' | 'missed' | 'unguarded' | 'idle';

/** The macOS menu bar tints a template icon and writes the number beside it. Elsewhere the icon holds the number. */
function iconName(state: State, count: number): string {
  if (IS_MAC) return `tray-${state === 'waiting' ? 'idle' : state}Template`;
  return `tray-${state !== 'waiting' ? state : count > 9 ? 'many' : count}`;
}

/** A menu reads a single ampersand as the mark of an access key. */
const menuText = (text: string) => text.replaceAll('&', '&&');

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
  readonly #quit: () => void;
  #questions: Questions = { approvals: [], missed: [] };

  constructor(desktop: Desktop, dialog: DialogWindow, main: MainWindow, quit: () => void) {
    this.#desktop = desktop;
    this.#dialog = dialog;
    this.#main = main;
    this.#quit = quit;
    this.#tray = new Tray(desktop.icon(iconName(desktop.settings.denyAll ? 'paused' : 'idle', 0)));
    // On macOS a click opens the menu.
    if (!IS_MAC) this.#tray.on('click', () => this.#openMostUrgent());
  }

  show(questions: Questions, agents: Agent[]) {
    const { words, settings } = this.#desktop;
    const { approvals, missed } = (this.#questions = questions);
    const count = approvals.length;
    const unguarded = agents.flatMap(({ name, stance }) =>
      stance === 'guard' ? [] : words(`stance.${stance}`, { agent: visible(name) }),
    );
    const states: [State, holds: boolean, status: string][] = [
      ['paused', settings.denyAll, words('denyingAll')],
      ['waiting', count > 0, words('waiting', { count })],
      ['missed', missed.length > 0, words('missedStatus', { count: missed.length })],
      ['unguarded', unguarded.length > 0, words('nothingWaiting')],
    ];
    const [state = 'idle', , status = words('nothingWaiting')] = states.find(([, holds]) => holds) ?? [];
    this.#tray.setImage(this.#desktop.icon(iconName(state, count)));
    // A tooltip may be read as markup on Linux.
    const notes = [...(settings.away ? [words('awayStatus')] : []), ...unguarded].map((note) =>
      note.replace(/[<>]/g, ''),
    );
    this.#tray.setToolTip([`Assent: ${status}`, ...notes].join('\n'));
    if (IS_MAC) this.#tray.setTitle(count > 0 ? String(count) : '');

    this.#tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: status, enabled: false },
        ...this.#list(approvals, false),
        ...(missed.length > 0 ? [this.#missedMenu(missed)] : []),
        { type: 'separator' },
        ...unguarded
          .slice(0, MOST_LISTED)
          .map((note) => ({ label: menuText(note), click: () => this.#main.open('/agents') })),
        { label: words('open'), click: () => this.#main.open() },
        this.#toggle(words('away', { hours: settings.awayHours }), 'away'),
        this.#toggle(words('denyAll'), 'denyAll'),
        { type: 'separator' },
        { label: words('quit'), click: this.#quit },
      ]),
    );
  }

  destroy() {
    this.#tray.destroy();
  }

  #openMostUrgent() {
    const { approvals, missed } = this.#questions;
    if (approvals.length > 0) this.#dialog.open();
    else if (missed[0]) this.#dialog.open({ approvalId: missed[0].id, isMissed: true });
    else this.#main.open();
  }

  #toggle(label: string, name: keyof Pick<Settings, 'away' | 'denyAll'>): MenuItemConstructorOptions {
    const checked = this.#desktop.settings[name];
    const change = () => this.#desktop.call(API.instance.changeSettings, { body: { [name]: !checked } });
    return { label, type: 'checkbox', checked, click: () => void change().catch(console.error) };
  }

  #missedMenu(missed: Approval[]): MenuItemConstructorOptions {
    const { words } = this.#desktop;
    const deny = ({ id, companyId }: Approval) =>
      this.#desktop.call(API.approvals.answer, { params: { id }, companyId, body: { result: 'Denied' } });
    return {
      label: words('missed', { count: missed.length }),
      submenu: [
        ...this.#list(missed, true),
        { type: 'separator' },
        { label: words('dismissMissed'), click: () => void Promise.all(missed.map(deny)).catch(console.error) },
      ],
    };
  }

  #list(questions: Approval[], isMissed: boolean): MenuItemConstructorOptions[] {
    const { words, language } = this.#desktop;
    return questions.slice(0, MOST_LISTED + 1).map((approval, index) => {
      const asker = approval.kind === 'request' ? askerText(approval.agent, language) : headlineOf(approval, language);
      const label =
        index < MOST_LISTED
          ? `${asker}: ${excerptOf(approval, language, LABEL_LENGTH)}${sessionSuffix(approval, language)}`
          : words('more', { count: questions.length - index });
      return {
        label: menuText(label),
        click: () => this.#dialog.open({ approvalId: approval.id, isMissed }),
      };
    });
  }
}
