import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from '../shared/bridge.ts';
import type { LiveEvent } from '../shared/events.ts';

const bridge: Bridge = {
  request: (method, path, body) => ipcRenderer.invoke('request', method, path, body),
  onEvent(listener) {
    const relay = (_sender: unknown, event: LiveEvent) => listener(event);
    ipcRenderer.on('event', relay);
    return () => ipcRenderer.off('event', relay);
  },
  chooseFolder: () => ipcRenderer.invoke('choose-folder'),
};

contextBridge.exposeInMainWorld('assent', bridge);
