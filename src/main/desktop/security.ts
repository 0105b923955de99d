import { app, protocol, session, type IpcMainInvokeEvent } from 'electron';
import { errorReply } from '../api/app.ts';
import { servePage } from '../api/pages.ts';

const SCHEME = 'assent';
export const ORIGIN = `${SCHEME}://app`;

/** Copy buttons need this one. */
const PERMITTED = 'clipboard-sanitized-write';

/** Must run before Electron is ready. */
export function registerScheme() {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

/** Serves the built pages, and no route, from the app's own scheme, and keeps every window on them. */
export function confinePages(appRoot: string) {
  protocol.handle(SCHEME, ({ url }) => servePage(appRoot, new URL(url).pathname).catch(errorReply));

  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, permission, reply) => reply(permission === PERMITTED));
  defaultSession.setPermissionCheckHandler((_contents, permission) => permission === PERMITTED);
  // Chromium would download a dictionary for each language.
  defaultSession.setSpellCheckerLanguages([]);

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

export const isOwnPage = ({ sender, senderFrame }: IpcMainInvokeEvent) =>
  senderFrame === sender.mainFrame && senderFrame.origin === ORIGIN;
