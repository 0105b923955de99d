import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { scratchFolder } from '../../test/support/gate.ts';

/** One connection that is kept open. `send(path, body)` gives the reply's bytes, and throws on an error. */
export function connect(t, socketPath, key) {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  t.after(() => agent.destroy());
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  return (path, body) =>
    new Promise((resolve, reject) => {
      request({ agent, socketPath, path, headers, method: body ? 'POST' : 'GET' }, (reply) => {
        const chunks = [];
        reply.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
        reply.on('end', () => {
          const bytes = Buffer.concat(chunks);
          if (reply.statusCode === 200) resolve(bytes);
          else reject(new Error(`${path}: ${reply.statusCode} ${bytes}`));
        });
      })
        .on('error', reject)
        .end(body);
    });
}

/** Starts the bare server in a process of its own, and returns its socket. */
export async function startEcho(t) {
  const socket = join(scratchFolder(), 'echo.sock');
  const child = spawn(process.execPath, [join(import.meta.dirname, 'echo-server.mjs'), socket], {
    env: {},
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  t.after(() => child.kill());
  await once(child.stdout, 'data');
  return socket;
}
