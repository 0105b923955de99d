// Another program's window, for a person to be typing in.
import { BrowserWindow, app } from 'electron';

app.disableHardwareAcceleration();
app.whenReady().then(() => {
  const window = new BrowserWindow({ x: 10, y: 560, width: 380, height: 280 });
  return window.loadURL('data:text/html,<title>Editor</title><textarea autofocus></textarea>');
});
