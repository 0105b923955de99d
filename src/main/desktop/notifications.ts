import { Notification, type NotificationConstructorOptions } from 'electron';
import { API } from '../../shared/api/index.ts';
import type { Answer, Approval } from '../../shared/approval.ts';
import { QUIET_MS } from '../../shared/dialog.ts';
import { headlineOf } from '../../shared/headline.ts';
import { placeOfQuestion, titleText } from '../../shared/session-words.ts';
import type { Desktop } from './context.ts';
import type { DialogWindow } from './dialog-window.ts';
import { canAllowFromNotification, escapeMarkup, excerptOf } from './excerpt.ts';

/** Questions past this many share one notification. */
const MOST_AT_ONCE = 3;
const TITLE_LENGTH = 48;
const IS_LINUX = process.platform === 'linux';

/** Shows a notification that stays until it is closed. */
export function postNotification(desktop: Desktop, options: NotificationConstructorOptions, onClick: () => void) {
  // The dialog makes the sound, since a system may show no notifications at all.
  const icon = IS_LINUX ? desktop.icon('tray-idle') : undefined;
  const notification = new Notification({ ...options, icon, silent: true, timeoutType: 'never' });
  notification.on('click', () => {
    // Close it here, since some Linux servers leave a clicked one on screen and Electron cannot close it later.
    if (IS_LINUX) notification.close();
    onClick();
  });
  notification.show();
  return notification;
}

/** A notification for each waiting question, closed when the question ends. */
export class Notifications {
  readonly #desktop: Desktop;
  readonly #dialog: DialogWindow;
  readonly #shown = new Map<string, Notification>();
  #summarised = new Set<string>();
  #summary?: Notification;

  constructor(desktop: Desktop, dialog: DialogWindow) {
    this.#desktop = desktop;
    this.#dialog = dialog;
  }

  show(waiting: Approval[]) {
    if (!Notification.isSupported()) return;
    const ids = new Set(waiting.map(({ id }) => id));
    for (const [id, notification] of this.#shown) {
      if (ids.has(id)) continue;
      notification.close();
      this.#shown.delete(id);
    }
    this.#summarised = new Set([...this.#summarised].filter((id) => ids.has(id)));

    for (const approval of waiting) {
      if (this.#shown.has(approval.id) || this.#summarised.has(approval.id)) continue;
      if (this.#shown.size < MOST_AT_ONCE) this.#shown.set(approval.id, this.#announce(approval));
      else this.#summarised.add(approval.id);
    }

    if (this.#summarised.size === 0) {
      this.#summary?.close();
      this.#summary = undefined;
    } else {
      const { words } = this.#desktop;
      this.#summary ??= this.#post({ title: words('floodTitle'), body: words('floodBody') });
    }
  }

  #announce(approval: Approval): Notification {
    const { words, language } = this.#desktop;
    const request = approval.kind === 'request' ? approval : undefined;
    const results: Answer['result'][] = canAllowFromNotification(approval) ? ['Denied', 'Allowed'] : ['Denied'];
    // The request comes first, since a small banner shows only the first line.
    const session = request?.session && titleText(request.session, language, TITLE_LENGTH);
    const body = [excerptOf(approval, language), session].filter(Boolean).join('\n');
    const title = [headlineOf(approval, language), request && placeOfQuestion(request, language)]
      .filter(Boolean)
      .join(' · ');
    const postedAt = Date.now();
    const notification = this.#post(
      {
        // A title is not meant to be markup, so it cannot be escaped, yet some Linux servers look for tags in it.
        title: IS_LINUX ? title.replaceAll('<', '‹').replaceAll('>', '›') : title,
        body: IS_LINUX ? escapeMarkup(body) : body,
        actions: results.map((result) => ({
          type: 'button',
          text: result === 'Allowed' ? words('allow') : words('deny'),
        })),
      },
      approval.id,
    );
    return notification.on('action', ({ actionIndex }) => {
      const openDialog = () => this.#dialog.open({ approvalId: approval.id });
      if (Date.now() - postedAt < QUIET_MS) return openDialog();
      const [result, { id, companyId }] = [results[actionIndex], approval];
      if (result)
        this.#desktop.call(API.approvals.answer, { params: { id }, companyId, body: { result } }).catch(openDialog);
    });
  }

  #post(options: NotificationConstructorOptions, approvalId?: string): Notification {
    return postNotification(this.#desktop, options, () => this.#dialog.open({ approvalId }));
  }
}
