import { create } from 'zustand';
import type { NewKey } from '../../shared/agent.ts';
import type { Bridge, Method } from '../../shared/bridge.ts';
import { messageOf } from '../../shared/errors.ts';
import type { LiveEvent } from '../../shared/events.ts';
import { readReply } from '../../shared/reply.ts';

declare global {
  interface Window {
    /** Present in the desktop app, absent in a browser. */
    assent?: Bridge;
  }
}

const KEY_ITEM = 'assent-key';
/** Present where the key was made for this browser, and so ends with its session. */
const KEY_ID_ITEM = 'assent-key-id';
const RECONNECT_MS = 2000;

interface Connection {
  status: 'connected' | 'offline' | 'signed-out';
  signInError?: string;
  /** Left out, the person's first company. */
  companyId?: string;
  /** Counts connections, since events are lost between two of them. */
  epoch: number;
}

export const useConnection = create<Connection>(() => ({ status: 'connected', epoch: 0 }));

export function inCompany(path: string) {
  const { companyId } = useConnection.getState();
  return companyId && !path.includes('companyId=')
    ? `${path}${path.includes('?') ? '&' : '?'}companyId=${companyId}`
    : path;
}

/** For a browser. The reply is still streaming. */
export async function fetchFromGate(method: Method, path: string, body?: string) {
  const key = localStorage.getItem(KEY_ITEM);
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const reply = await fetch(path, { method, body, headers });
  if (reply.status === 401) useConnection.setState({ status: 'signed-out' });
  return reply;
}

async function overHttp(method: Method, path: string, body?: string) {
  const reply = await fetchFromGate(method, path, body);
  return { status: reply.status, body: await reply.text() };
}

/** Calls a route, over IPC in the desktop app and over HTTP in a browser. Throws the gate's error. */
export async function api<Reply = void>(method: Method, path: string, body?: unknown): Promise<Reply> {
  const call = [method, inCompany(path), body === undefined ? undefined : JSON.stringify(body)] as const;
  const reply = await (window.assent ? window.assent.request(...call) : overHttp(...call));
  return readReply<Reply>(reply.status, reply.body);
}

const listeners = new Set<(event: LiveEvent) => void>();
const announce = (event: LiveEvent) => listeners.forEach((listener) => listener(event));

/** Returns the function that stops listening. */
export function onLiveEvent(listener: (event: LiveEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function listenOverWebSocket() {
  const key = localStorage.getItem(KEY_ITEM);
  const socket = new WebSocket(
    inCompany(`${location.origin.replace(/^http/, 'ws')}/api/events`),
    key ? ['assent', key] : ['assent'],
  );
  const stopWatching = useConnection.subscribe((now, before) => now.companyId !== before.companyId && socket.close());
  socket.onopen = () => useConnection.setState(({ epoch }) => ({ status: 'connected', epoch: epoch + 1 }));
  socket.onmessage = ({ data }: MessageEvent<string>) => announce(JSON.parse(data) as LiveEvent);
  socket.onclose = async () => {
    stopWatching();
    // A refused upgrade hides its status from the page, so a plain call tells signed out from offline.
    const isUp = await fetchFromGate('GET', '/api/settings').then(
      ({ status }) => status === 200,
      () => false,
    );
    if (useConnection.getState().status === 'signed-out') return;
    if (!isUp) useConnection.setState({ status: 'offline' });
    setTimeout(listenOverWebSocket, isUp ? RECONNECT_MS / 10 : RECONNECT_MS);
  };
}

const signInCode = () => /^#sign-in=(.+)$/.exec(location.hash)?.[1];

async function redeemSignInLink() {
  const code = signInCode();
  if (!code) return;
  history.replaceState(null, '', location.pathname);
  try {
    const { id, key } = await api<NewKey>('POST', '/api/session', { code });
    localStorage.setItem(KEY_ITEM, key);
    localStorage.setItem(KEY_ID_ITEM, id);
  } catch (error) {
    useConnection.setState({ signInError: messageOf(error) });
  }
}

export async function signInWithKey(key: string) {
  const reply = await fetch('/api/me', { headers: { authorization: `Bearer ${encodeURIComponent(key)}` } });
  readReply(reply.status, await reply.text());
  localStorage.setItem(KEY_ITEM, key);
  localStorage.removeItem(KEY_ID_ITEM);
  location.reload();
}

export async function signOut() {
  const keyId = localStorage.getItem(KEY_ID_ITEM);
  if (keyId) await api('DELETE', `/api/keys/${keyId}`);
  for (const item of [KEY_ITEM, KEY_ID_ITEM]) localStorage.removeItem(item);
  location.assign('/');
}

export async function connect() {
  if (window.assent) return void window.assent.onEvent(announce);
  // A new link opened in this same tab changes only the hash.
  addEventListener('hashchange', () => signInCode() && location.reload());
  await redeemSignInLink();
  listenOverWebSocket();
}
