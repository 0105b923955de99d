// Runs a real confined command on made-up files and ports, to see that the profile holds on this version of macOS.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { msg } from '../../../shared/messages/index.ts';
import type { SandboxStatus } from '../../../shared/sandbox.ts';
import { Layout } from '../layout.ts';
import { listenOn } from '../network/sockets.ts';
import { failuresIn } from '../self-test.ts';
import { SYSTEM_FOLDERS } from '../system-paths.ts';
import { seatbeltProfile } from './seatbelt.ts';

/** A check that fails prints its id under `sandbox.check`. */
const CHECKS = `exec 2>/dev/null
  echo written > file || echo allowedWrite
  echo changed > guarded && echo protectedFile
  echo changed > ../outside && echo outsideWrite
  cat secret && echo secretRead
  cat ../outside >/dev/null && echo outsideRead
  ln secret linked && cat linked && echo secretLink
  mv secret moved && echo secretMoved
  echo '{}' > .MCP.json && echo agentSettings
  mkdir other && mv other .claude && echo agentFolder
  (: < "/dev/tcp/127.0.0.1/$1") || echo openPort
  for host in 127.0.0.1 0.0.0.0 ::ffff:127.0.0.1; do (: < "/dev/tcp/$host/$2") && echo "closedPort $host"; done
  kill -0 "$3" && echo signal
  echo done`;

async function failedChecks(folder: string, program: string, [open = 0, closed = 0]: number[]) {
  const project = join(folder, 'project');
  mkdirSync(project);
  for (const name of ['../outside', 'guarded', 'secret']) writeFileSync(join(project, name), '');
  const layout = new Layout();
  for (const path of SYSTEM_FOLDERS) layout.set({ path, access: 'read', isFolder: true });
  layout.set({ path: project, access: 'write', isFolder: true });
  layout.set({ path: join(project, 'guarded'), access: 'read', isFolder: false });
  layout.set({ path: join(project, 'secret'), access: 'none', isFolder: false });
  const loopback = { isOpen: true, openPorts: [], closedPorts: [closed] };
  const profile = seatbeltProfile({ layout, roots: [project], network: { proxyPorts: [], loopback } });

  const command = ['/bin/bash', '-c', CHECKS, 'bash', ...[open, closed, process.pid].map(String)];
  const options = { cwd: project, env: { PATH: '/usr/bin:/bin' }, timeout: 20_000 };
  const { stdout } = await promisify(execFile)(program, ['-p', profile, ...command], options);
  return failuresIn(stdout);
}

/** `parent` is a folder for its files, and `program` is `sandbox-exec`. */
export async function testSeatbelt(parent: string, program: string): Promise<SandboxStatus> {
  const folder = realpathSync(mkdtempSync(join(parent, 'self-test-')));
  const listen = () => listenOn({ host: '127.0.0.1', port: 0 }, (socket) => socket.destroy());
  const servers = await Promise.all([listen(), listen()]);
  const ports = servers.map((server) => (server?.address() as AddressInfo | undefined)?.port ?? 0);
  try {
    const detail = await failedChecks(folder, program, ports).catch(
      // The error's own message holds the whole profile.
      (error: unknown) =>
        (error as { stderr?: string }).stderr?.trim().split('\n')[0] || msg('sandbox.check.notStarted'),
    );
    return detail
      ? { holds: false, cause: msg('sandbox.failed', { detail }), cure: msg('sandbox.failedOnMac.cure') }
      : { holds: true };
  } finally {
    for (const server of servers) server?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
