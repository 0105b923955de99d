// Windows has a named pipe in place of the socket. Node cannot set a pipe's permissions, any user can list its name,
// and any user can take that name once the gate has ended. So each start makes up a name and two passwords, and keeps
// them in a private file. A caller sends one password, and sends nothing more until the gate has answered with the other.
// resources/hook.cjs does the caller's part too.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { writePrivateFile } from '../store/private-file.ts';
import type { DoorOpener, OpenSocket } from './network.ts';

interface PipeRecord {
  name: string;
  callerPassword: string;
  gatePassword: string;
}

const GREETING_MS = 30_000;

const randomText = () => randomBytes(16).toString('hex');

/** Whether a gate's local address is the file that describes a pipe. */
export const isPipeFile = (path: string) => path.endsWith('.pipe');

/** A pipe delivers so short a write in one piece. */
function isPassword(received: Buffer, password: string) {
  return received.length === password.length && timingSafeEqual(received, Buffer.from(password));
}

/** Serves the API on a new pipe, to callers who can read `file`. */
export async function openPipe(
  file: string,
  openDoor: DoorOpener,
  name = `\\\\.\\pipe\\assent-${randomText()}`,
): Promise<OpenSocket> {
  const record: PipeRecord = { name, callerPassword: randomText(), gatePassword: randomText() };
  const door = await openDoor({ path: name });
  const { server } = door;

  // The HTTP server gets a connection only after the greeting.
  const httpListeners = server.listeners('connection');
  server.removeAllListeners('connection').on('connection', (socket: Socket) => {
    const drop = () => socket.destroy();
    const timer = setTimeout(drop, GREETING_MS).unref();
    socket.on('error', drop).once('data', (received: Buffer) => {
      clearTimeout(timer);
      if (!isPassword(received, record.callerPassword)) return void drop();
      socket.write(record.gatePassword);
      for (const listener of httpListeners) listener.call(server, socket);
    });
  });

  const publish = () => writePrivateFile(file, JSON.stringify(record));
  function close() {
    rmSync(file, { force: true });
    return door.close();
  }
  try {
    publish();
  } catch (error) {
    await door.close();
    throw error;
  }
  return { server, close, restore: () => Promise.resolve(existsSync(file) ? undefined : publish()) };
}

/** Fails as a connection to a stopped gate does, unless the other end knows the gate's password. */
export async function connectToPipe(file: string, signal?: AbortSignal): Promise<Socket> {
  const { name, callerPassword, gatePassword } = JSON.parse(readFileSync(file, 'utf8')) as PipeRecord;
  const socket = connect(name);
  try {
    socket.write(callerPassword);
    const refusal = Object.assign(new Error(`Assent is not listening on ${name}.`), { code: 'ECONNREFUSED' });
    const refuse = () => socket.destroy(refusal);
    socket.once('end', refuse).setTimeout(GREETING_MS, refuse);
    const [received] = (await once(socket, 'data', { signal })) as [Buffer];
    if (!isPassword(received, gatePassword)) throw refusal;
    return socket.off('end', refuse).setTimeout(0, refuse);
  } catch (error) {
    socket.destroy();
    throw error;
  }
}
