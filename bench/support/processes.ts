// Electron with no debugger attached, which would cost memory and wake-ups, watched through Linux's /proc.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import electronPath from 'electron';
import { ELECTRON_ARGS, SANDBOX_ARGS, desktopEnvironment, prepareDataFolder } from '../../test/support/desktop.ts';
import { until } from '../../test/support/gate.ts';

/** Empty for a process or a thread that has ended. */
function read(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

const fieldOf = (path, name) => Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(read(path))?.[1] ?? 0);
export const sum = (values) => values.reduce((total, each) => total + each, 0);

function familyOf(root) {
  const parents = globSync('/proc/[0-9]*').map((folder) => [
    Number(folder.slice('/proc/'.length)),
    fieldOf(`${folder}/status`, 'PPid'),
  ]);
  const family = [root];
  for (const member of family) family.push(...parents.flatMap(([pid, parent]) => (parent === member ? [pid] : [])));
  return family;
}

function startElectron(t, args, env) {
  const child = spawn(electronPath, args, { env, stdio: ['ignore', 'pipe', 'ignore'], detached: true });
  const exited = once(child, 'exit');
  function stop() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    return exited;
  }
  t.after(stop);
  return {
    stdout: child.stdout,
    stop,
    /** Proportional set size, which counts a page that processes share only once. */
    megabytes: () => sum(familyOf(child.pid).map((pid) => fieldOf(`/proc/${pid}/smaps_rollup`, 'Pss'))) / 1024,
    /** How often each thread has gone to sleep so far. */
    sleeps: () =>
      new Map(
        familyOf(child.pid)
          .flatMap((pid) => globSync(`/proc/${pid}/task/*/status`))
          .map((thread) => [thread, fieldOf(thread, 'voluntary_ctxt_switches')]),
      ),
  };
}

/** The built app in the tray, once its gate answers. */
export async function startInTray(t) {
  const env = desktopEnvironment();
  const gate = await prepareDataFolder(t, env);
  const app = startElectron(t, [...ELECTRON_ARGS, '--hidden'], env);
  await until(() => gate.board('GET', '/api/settings').catch(() => {}), 'the gate');
  return { ...gate, ...app, env };
}

export async function startEmptyTray(t) {
  const app = startElectron(t, [...SANDBOX_ARGS, join(import.meta.dirname, 'empty-tray.mjs')], desktopEnvironment());
  await once(app.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
  return app;
}
