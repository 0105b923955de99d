import { Notification } from 'electron';
import type { Approval } from '../../shared/approval.ts';
import type { Desktop } from './context.ts';
import type { DialogWindow } from './dialog-window.ts';
import { postNotification } from './notifications.ts';

/** One notification for all missed questions. A new one replaces it, and answering any of them closes it. */
export class MissedNotification {
  readonly #desktop: Desktop;
  readonly #dialog: DialogWindow;
  #known = new Set<string>();
  #notification?: Notification;

  constructor(desktop: Desktop, dialog: DialogWindow) {
    this.#desktop = desktop;
    this.#dialog = dialog;
  }

  show(missed: Approval[]) {
    const newest = missed.find(({ id }) => !this.#known.has(id));
    if (!newest && missed.length === this.#known.size) return;
    this.#known = new Set(missed.map(({ id }) => id));
    this.#notification?.close();
    this.#notification = undefined;
    if (!newest || !Notification.isSupported()) return;
    const { words } = this.#desktop;
    this.#notification = postNotification(
      this.#desktop,
      { title: words('missedTitle', { count: missed.length }), body: words('missedBody') },
      () => this.#dialog.open({ approvalId: newest.id, isMissed: true }),
    );
  }
}
