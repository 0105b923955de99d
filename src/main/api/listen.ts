import { chmodSync, rmSync } from 'node:fs';
import type { Deployment } from '../../shared/deployment.ts';
import { AssentError } from '../../shared/errors.ts';
import { refreshLocalHooks } from '../clients/connection/local.ts';
import type { Gate } from '../gate/gate.ts';
import type { App } from './app.ts';
import { openDoor } from '../network/door.ts';
import { Port } from '../network/port.ts';

const LONGEST_SOCKET_PATH = 103;

const portsByGate = new WeakMap<Gate, Port>();

/** The private socket that hooks and the command line use. */
export async function listenOnSocket(gate: Gate, app: App) {
  const { socket } = gate.folder;
  if (Buffer.byteLength(socket) > LONGEST_SOCKET_PATH) {
    throw new AssentError(
      'unavailable',
      `${socket} is too long a path for a socket. Set ASSENT_HOME to a shorter one.`,
    );
  }
  const isFile = process.platform !== 'win32';
  // This process holds the data folder, so any socket there is a dead one's.
  if (isFile) rmSync(socket, { force: true });
  const door = await openDoor(gate, app, { path: socket });
  gate.onClose(() => door.close());
  if (isFile) chmodSync(socket, 0o600);
  refreshLocalHooks(gate);
}

/** Opens the port, or moves it. Returns its address for this machine. */
export function listenOnPort(
  gate: Gate,
  app: App,
  port = gate.snapshots.settings.port,
  options: { deployment?: Deployment; orLoopback?: boolean } = {},
): Promise<string> {
  const own = portsByGate.get(gate) ?? new Port(gate, app);
  portsByGate.set(gate, own);
  return own.moveTo(port, options.deployment, options.orLoopback);
}
