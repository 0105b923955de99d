import { Menu, type MenuItemConstructorOptions } from 'electron';
import { type Translator } from '../../shared/messages/catalog.ts';
import type { DESKTOP } from '../../shared/messages/desktop.ts';

/** Little more than what gives the usual keys their meaning. It has no reload and no developer tools. */
export function setApplicationMenu(words: Translator<keyof typeof DESKTOP>) {
  const items = (...roles: (MenuItemConstructorOptions['role'] & keyof typeof DESKTOP)[]) =>
    roles.map((role) => ({ role, label: words(role) }));
  const isMac = process.platform === 'darwin';
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' as const }] : []),
      { label: words('file'), submenu: isMac ? items('close') : items('close', 'quit') },
      { label: words('edit'), submenu: items('undo', 'redo', 'cut', 'copy', 'paste', 'selectAll') },
      { label: words('view'), submenu: items('zoomIn', 'zoomOut', 'resetZoom') },
    ]),
  );
}
