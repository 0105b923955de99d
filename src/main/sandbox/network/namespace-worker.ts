// The process that holds a network namespace open. It listens inside, and hands each connection to the gate.
import { Server, type AddressInfo, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ProxyKind } from './environment.ts';
import { TcpTables } from './listeners.ts';
import { Members, networkNamespaceOf } from './members.ts';
import type { FromWorker, ToWorker } from './messages.ts';
import { serveNames } from './name-server.ts';
import { PortBridge } from './port-bridge.ts';
import { listenOn, NAME_ADDRESSES, relay, type Endpoint } from './sockets.ts';

/** An address of their own keeps the proxies from taking a port that a server on 127.0.0.1 needs. */
const PROXY_HOST = '127.0.0.77';
const POLL_MS = { running: 100, background: 500 };
const POLLS_PER_FULL_SYNC = 20;
const GRACE_MS = 2000;

const [gatePid, gateNamespace] = process.argv.slice(2);
const namespace = networkNamespaceOf(process.pid);
// This process kills all others in its network namespace, so it must never run in the host's.
if (!namespace || !gateNamespace?.startsWith('net:') || namespace === gateNamespace)
  throw new Error('This process has no network namespace of its own.');

const members = new Members(namespace);
const listenReplies: ((server: Server | undefined) => void)[] = [];
let isRunning = false;
let poll: NodeJS.Timeout | undefined;

function send(message: FromWorker, socket?: Socket): void {
  process.send?.(message, socket, undefined, (error) => error && socket?.destroy());
}

async function listenAsProxy(kind: ProxyKind): Promise<number> {
  const server = await listenOn({ host: PROXY_HOST, port: 0 }, (socket) => {
    send({ type: 'proxy', kind }, socket);
  });
  if (!server) throw new Error('The proxy cannot listen in the network namespace.');
  return (server.address() as AddressInfo).port;
}

async function forwardFromHost(endpoint: Endpoint): Promise<Server | undefined> {
  send({ type: 'listen', endpoint });
  const server = await new Promise<Server | undefined>((resolve) => listenReplies.push(resolve));
  return server
    ?.on('error', () => undefined)
    .on('connection', (socket) => {
      relay(socket, endpoint);
    });
}

const isOwn = ({ host }: Endpoint) => host === PROXY_HOST || host.startsWith(NAME_ADDRESSES);

const bridge = new PortBridge(
  { tables: new TcpTables(Number(gatePid), isOwn), forward: forwardFromHost },
  {
    tables: new TcpTables(process.pid, isOwn),
    forward: (endpoint) =>
      listenOn(endpoint, (socket) => {
        send({ type: 'loopback', endpoint }, socket);
      }),
  },
);

/** The kernel has no event for a new listener, so this polls, but only while a confined process lives. */
function schedulePoll(delayMs: number, count = 1): void {
  clearTimeout(poll);
  poll = setTimeout(() => {
    const isEmpty = !isRunning && !members.exist();
    const reading = isEmpty || count % POLLS_PER_FULL_SYNC === 0 ? 'always' : 'if-changed';
    bridge.sync(reading, reading).catch(shutDown);
    if (isEmpty) send({ type: 'empty' });
    else schedulePoll(isRunning ? POLL_MS.running : POLL_MS.background, count + 1);
  }, delayMs);
}

async function shutDown(): Promise<never> {
  clearTimeout(poll);
  members.signal('SIGTERM');
  for (const deadline = Date.now() + GRACE_MS; members.exist() && Date.now() < deadline;) await sleep(20);
  members.signal('SIGKILL');
  process.exit();
}

process.on('disconnect', () => void shutDown());
process.on('SIGTERM', () => void shutDown());
process.on('message', (message: ToWorker, handle) => {
  switch (message.type) {
    case 'sync':
      bridge.sync('always', 'if-changed').then(() => {
        send({ type: 'synced' });
      }, shutDown);
      break;
    case 'running':
      ({ isRunning } = message);
      schedulePoll(POLL_MS.running);
      break;
    case 'listening':
      listenReplies.shift()?.(handle instanceof Server ? handle : undefined);
  }
});

await serveNames({
  onLookup: (host) => send({ type: 'lookup', host }),
  onConnection: (endpoint, socket) => send({ type: 'named', endpoint }, socket),
});
const ports = { http: await listenAsProxy('http'), socks: await listenAsProxy('socks') };
if (process.connected) send({ type: 'ready', pid: process.pid, proxy: { host: PROXY_HOST, ports } });
else process.exit();
