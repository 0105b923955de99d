import { create } from 'zustand';
import type { Me } from '../../shared/access.ts';
import type { NewKey } from '../../shared/agent.ts';
import { callTo, type InputArgument, type ReplyOf } from '../../shared/api/call.ts';
import { type Contract } from '../../shared/api/contract.ts';
import { API } from '../../shared/api/index.ts';
import { PROOF_HEADER, type Bridge, type Method } from '../../shared/bridge.ts';
import { failWith } from '../../shared/errors.ts';
import { EVENTS_PATH, type LiveEvent } from '../../shared/events.ts';
import { msg } from '../../shared/messages/index.ts';
import { readReply, replyOf } from '../../shared/reply.ts';
import type { SignedIn } from '../../shared/team.ts';
import { errorText } from '../ui/messages.ts';

declare global {
  interface Window {
    /** Present in the desktop app, absent in a browser. */
    assent?: Bridge;
  }
}

const KEY_ITEM = 'assent-key';
/** Set if the key was made for this browser, so that signing out revokes it. */
const KEY_ID_ITEM = 'assent-key-id';
/** A session needs this value and a cookie that the page cannot read. */
const PROOF_ITEM = 'assent-session';
/** Kept for each tab, so that a reload stays in the same company. */
const COMPANY_ITEM = 'assent-company';
const RECONNECT_MS = 2000;

interface Connection {
  /** `waiting`, `suspended` and `outside` are signed in, but active in no company. */
  status: 'connected' | 'offline' | 'signed-out' | 'waiting' | 'suspended' | 'outside';
  /** The code of the invitation or password link that opened this page. */
  linkCode?: string;
  signInError?: string;
  /** Defaults to the person's first company. */
  companyId?: string;
  /** The person lost their access to the company on screen, and was moved to another. */
  hasLostCompany?: boolean;
  /** Goes up with each connection, so that screens refetch what they missed while disconnected. */
  epoch: number;
}

export const useConnection = create<Connection>(() => ({
  status: 'connected',
  companyId: sessionStorage.getItem(COMPANY_ITEM) ?? undefined,
  epoch: 0,
}));

export function switchCompany(companyId: string | undefined) {
  if (companyId) sessionStorage.setItem(COMPANY_ITEM, companyId);
  else sessionStorage.removeItem(COMPANY_ITEM);
  useConnection.setState({ companyId });
}

/** Adds the company on screen to a path that names none. */
export function inCompany(path: string) {
  const { companyId } = useConnection.getState();
  return companyId && !path.includes('companyId=')
    ? `${path}${path.includes('?') ? '&' : '?'}companyId=${companyId}`
    : path;
}

export const unreachable = failWith(msg('error.unreachable'));

/** For a browser. The reply is still streaming. */
export async function fetchFromGate(method: Method, path: string, body?: string) {
  const key = localStorage.getItem(KEY_ITEM);
  const proof = localStorage.getItem(PROOF_ITEM);
  const headers = new Headers({ 'content-type': 'application/json' });
  if (key) headers.set('authorization', `Bearer ${key}`);
  else if (proof) headers.set(PROOF_HEADER, proof);
  const reply = await fetch(path, { method, body, headers }).catch(unreachable);
  if (reply.status === 401) useConnection.setState({ status: 'signed-out' });
  return reply;
}

async function overHttp(method: Method, path: string, body?: string) {
  const reply = await fetchFromGate(method, path, body);
  return { status: reply.status, body: await reply.text().catch(unreachable) };
}

/** Goes over IPC in the desktop app and over HTTP in a browser. Throws the gate's error. */
export async function send<Reply>({ method, path, body }: ReturnType<typeof callTo>): Promise<Reply> {
  const call = [method, inCompany(path), body === undefined ? undefined : JSON.stringify(body)] as const;
  const reply = await (window.assent ? window.assent.request(...call).catch(unreachable) : overHttp(...call));
  return readReply<Reply>(reply.status, reply.body);
}

/** Calls a route by its contract. */
export const api = <C extends Contract>(contract: C, ...input: InputArgument<C>) =>
  send<ReplyOf<C>>(callTo(contract, ...input));

const listeners = new Set<(event: LiveEvent) => void>();
const announce = (event: LiveEvent) => listeners.forEach((listener) => listener(event));

/** Returns the function that stops listening. */
export function onLiveEvent(listener: (event: LiveEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Leaves the company on screen if the person may no longer read it. Returns false if they may read none. */
function keepToOpenCompany(companies: Me['companies']): boolean {
  const open = companies.filter(({ actions }) => actions.includes('company:read'));
  const { companyId } = useConnection.getState();
  if (open.some(({ id }) => id === companyId)) return true;
  useConnection.setState({ hasLostCompany: companyId !== undefined && open.length > 0 });
  switchCompany(open[0]?.id);
  return open.length > 0;
}

async function fetchStatus(): Promise<Connection['status']> {
  try {
    const { status, body } = await overHttp('GET', API.users.me.path);
    if (status === 401) return 'signed-out';
    const { companies } = readReply<ReplyOf<typeof API.users.me>>(status, body);
    if (keepToOpenCompany(companies)) return 'connected';
    if (companies.some((company) => company.status === 'pending')) return 'waiting';
    return companies.length > 0 ? 'suspended' : 'outside';
  } catch {
    return 'offline';
  }
}

/** Makes a plain call first, since a page cannot see why a WebSocket was refused. */
async function keepListening() {
  const status = await fetchStatus();
  if (status === 'connected') return listenOverWebSocket();
  useConnection.setState({ status });
  if (status !== 'signed-out') setTimeout(() => void keepListening(), RECONNECT_MS);
}

function listenOverWebSocket() {
  const key = localStorage.getItem(KEY_ITEM) ?? localStorage.getItem(PROOF_ITEM);
  const socket = new WebSocket(
    inCompany(`${location.origin.replace(/^http/, 'ws')}${EVENTS_PATH}?everyCompany=true`),
    key ? ['assent', key] : ['assent'],
  );
  const stopWatching = useConnection.subscribe((now, before) => now.companyId !== before.companyId && socket.close());
  socket.onopen = () => useConnection.setState(({ epoch }) => ({ status: 'connected', epoch: epoch + 1 }));
  socket.onmessage = ({ data }: MessageEvent<string>) => announce(JSON.parse(data) as LiveEvent);
  socket.onclose = () => {
    stopWatching();
    setTimeout(() => void keepListening(), RECONNECT_MS / 10);
  };
}

const linkCode = () => /^#link=(.+)$/.exec(location.hash)?.[1];
const signInCode = () => /^#sign-in=(.+)$/.exec(location.hash)?.[1];

export function keepBrowserKey({ id, key }: NewKey) {
  localStorage.removeItem(PROOF_ITEM);
  localStorage.setItem(KEY_ITEM, key);
  localStorage.setItem(KEY_ID_ITEM, id);
}

async function redeemSignInLink() {
  const code = signInCode();
  if (!code) return;
  history.replaceState(null, '', location.pathname);
  try {
    keepBrowserKey(await api(API.auth.redeemBrowserLink, { body: { code } }));
  } catch (error) {
    useConnection.setState({ signInError: errorText(error) });
  }
}

export async function signInWithKey(key: string) {
  const reply = await fetch(API.users.me.path, {
    headers: { authorization: `Bearer ${encodeURIComponent(key)}` },
  }).catch(unreachable);
  await replyOf(reply);
  localStorage.setItem(KEY_ITEM, key);
  localStorage.removeItem(KEY_ID_ITEM);
  sessionStorage.removeItem(COMPANY_ITEM);
  location.reload();
}

type SignInRoute = (typeof API.auth)['signIn' | 'join' | 'claimAccount' | 'changePassword'];

/** Calls a route that signs in, and reloads the page as that person. The app's own window gets no session. */
export async function startSession<C extends SignInRoute>(contract: C, ...input: InputArgument<C>) {
  const { proof } = await send<SignedIn>(callTo(contract, ...input));
  if (!proof) return;
  for (const item of [KEY_ITEM, KEY_ID_ITEM]) localStorage.removeItem(item);
  localStorage.setItem(PROOF_ITEM, proof);
  // The session may be another person's.
  if (contract.id !== API.auth.changePassword.id) sessionStorage.removeItem(COMPANY_ITEM);
  history.replaceState(null, '', location.pathname);
  location.reload();
}

export async function signOut() {
  if (!localStorage.getItem(KEY_ITEM)) await api(API.auth.signOut);
  const keyId = localStorage.getItem(KEY_ID_ITEM);
  if (keyId) await api(API.keys.revoke, { params: { id: keyId } });
  for (const item of [KEY_ITEM, KEY_ID_ITEM, PROOF_ITEM]) localStorage.removeItem(item);
  sessionStorage.removeItem(COMPANY_ITEM);
  location.assign('/');
}

export async function connect() {
  if (window.assent) return void window.assent.onEvent(announce);
  // A new link opened in this same tab changes only the hash.
  addEventListener('hashchange', () => (signInCode() ?? linkCode()) && location.reload());
  useConnection.setState({ linkCode: linkCode() });
  await redeemSignInLink();
  await keepListening();
}
