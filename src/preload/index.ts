import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from '../shared/bridge.ts';

function listen<Message>(channel: string, listener: (message: Message) => void) {
  const relay = (_sender: unknown, message: Message) => listener(message);
  ipcRenderer.on(channel, relay);
  return () => void ipcRenderer.off(channel, relay);
}

const bridge: Bridge = {
  request: (method, path, body) => ipcRenderer.invoke('request', method, path, body),
  onEvent: (listener) => listen('event', listener),
  chooseFolder: () => ipcRenderer.invoke('choose-folder'),
  saveReply: (path, suggestedName) => ipcRenderer.invoke('save-reply', path, suggestedName),
  status: () => ipcRenderer.invoke('status'),
  showDialog: (height) => ipcRenderer.invoke('show-dialog', height),
  hideDialog: () => ipcRenderer.invoke('hide-dialog'),
  onDialogCommand: (listener) => listen('dialog-command', listener),
};

contextBridge.exposeInMainWorld('assent', bridge);
