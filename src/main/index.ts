import { join } from 'node:path';
import { app, BrowserWindow, ipcMain, protocol } from 'electron';
import { createApp } from './api/app.ts';
import { listenOnPort, listenOnSocket } from './api/listen.ts';
import { openGate } from './gate/gate.ts';

const ORIGIN = 'assent://app';
protocol.registerSchemesAsPrivileged([{ scheme: 'assent', privileges: { standard: true, secure: true } }]);

void app.whenReady().then(async () => {
  const gate = openGate();
  const api = createApp(gate);
  await listenOnSocket(gate, api);
  await listenOnPort(gate, api);
  protocol.handle('assent', (request) => api.fetch(request, { door: 'socket' }));

  const window = new BrowserWindow({
    width: 1100,
    height: 720,
    webPreferences: { preload: join(gate.appRoot, 'out/preload/index.cjs') },
  });
  ipcMain.handle('request', async (event, method: string, path: string, body?: string) => {
    if (event.senderFrame?.origin !== ORIGIN) throw new Error('Unknown sender.');
    const reply = await api.fetch(new Request(`http://localhost${path}`, { method, body }), { door: 'app' });
    return { status: reply.status, body: await reply.text() };
  });
  window.on(
    'close',
    gate.events.subscribe((event) => window.webContents.send('event', event)),
  );
  await window.loadURL(`${ORIGIN}/`);
});
