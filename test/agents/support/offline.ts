// Keeps a client off the network. As a program: offline.ts FOLDER PORTS COMMAND…, already inside the namespace.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';

const UNSHARE = [
  'unshare',
  process.getuid() === 0 ? '-n' : '-rn',
  'sh',
  '-c',
  'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"',
  'sh',
];

const socketFor = (folder, port) => ({ path: join(folder, `${port}.sock`) });
const loopback = (port) => ({ host: '127.0.0.1', port: Number(port) });

async function relay(from, to) {
  const server = createServer((near) => pipeline(near, connect(to), near, () => {}));
  await once(server.listen(from), 'listening');
  return server.unref();
}

let canUnshare;

/**
 * The command line that runs `argv` in a network namespace where only those loopback `ports` answer, relayed through
 * sockets in `folder`. Where the system gives no namespaces it is `argv`, and the caller's proxy variables must do.
 * So it is under `asEachUser`, which has taken the whole test off the network.
 */
export async function offline(argv, ports, folder) {
  canUnshare ??= spawnSync(UNSHARE[0], [...UNSHARE.slice(1), 'true']).status === 0;
  if (!canUnshare || 'ASSENT_TEST_USER' in process.env) return argv;
  for (const port of ports) await relay(socketFor(folder, port), loopback(port));
  return [...UNSHARE, process.execPath, import.meta.filename, folder, ports.join(), ...argv];
}

if (import.meta.main) {
  const [folder, ports, program, ...args] = process.argv.slice(2);
  for (const port of ports.split(',')) await relay(loopback(port), socketFor(folder, port));
  const [code] = await once(spawn(program, args, { stdio: 'inherit' }), 'exit');
  process.exit(code ?? 1);
}
