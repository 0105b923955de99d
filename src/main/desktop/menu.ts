import { Menu, type MenuItemConstructorOptions } from 'electron';
import { type Translator } from '../../shared/messages/catalog.ts';
import type { DESKTOP } from '../../shared/messages/desktop.ts';

/** A minimal menu that provides the standard shortcuts, without reload or developer tools. */
export function setApplicationMenu(words: Translator<keyof typeof DESKTOP>, onQuit: () => void) {
  const items = (...roles: (MenuItemConstructorOptions['role'] & keyof typeof DESKTOP)[]) =>
    roles.map((role) => ({ role, label: words(role) }));
  const isMac = process.platform === 'darwin';
  const quit = { label: words('quit'), accelerator: 'CommandOrControl+Q', click: onQuit };
  const macMenu: MenuItemConstructorOptions = {
    label: 'Assent',
    submenu: [
      { role: 'about' },
      { type: 'separator' },
      { role: 'hide' },
      { role: 'hideOthers' },
      { type: 'separator' },
      quit,
    ],
  };
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [macMenu] : []),
      { label: words('file'), submenu: isMac ? items('close') : [...items('close'), quit] },
      { label: words('edit'), submenu: items('undo', 'redo', 'cut', 'copy', 'paste', 'selectAll') },
      { label: words('view'), submenu: items('zoomIn', 'zoomOut', 'resetZoom') },
    ]),
  );
}
