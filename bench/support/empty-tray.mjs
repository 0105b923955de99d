// The floor: a tray icon and one hidden, empty window, drawn in software as Assent's are.
import { join } from 'node:path';
import { BrowserWindow, Tray, app } from 'electron';

app.disableHardwareAcceleration();
app.whenReady().then(() => {
  globalThis.tray = new Tray(join(import.meta.dirname, '../../resources/icons/tray-idle.png'));
  return new BrowserWindow({ show: false }).loadURL('data:text/html,').then(() => console.log('ready'));
});
