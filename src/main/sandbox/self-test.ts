// Runs a real confined command on made-up files, and says why if the sandbox does not hold.
import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { verbatim } from '../../shared/errors.ts';
import { isMessageId, msg, type Message, type Value } from '../../shared/messages/index.ts';
import type { SandboxStatus } from '../../shared/sandbox.ts';
import { bubblewrapArguments, viewArguments, viewMounts } from './bubblewrap.ts';
import { Layout } from './layout.ts';
import { systemProgram } from './network/system-program.ts';
import { SYSTEM_FOLDERS } from './system-paths.ts';

const PACKAGES = { bwrap: 'bubblewrap', nsenter: 'util-linux', bash: 'bash' };

/** A check that fails prints its id under `sandbox.check`. */
const CHECKS = `
  echo written > open/file || echo allowedWrite
  echo changed > open/guarded 2>/dev/null && echo protectedFile
  cat open/secret 2>/dev/null && echo secretRead
  cat outside 2>/dev/null && echo outsideRead
  mv open/kept open/moved 2>/dev/null && echo protectedFolder
  [ "$(readlink /proc/self/ns/net)" = "$1" ] && echo sharedNetwork
  echo done`;

function failedCheck(line: string): Message {
  const [name = '', host = ''] = line.split(' ');
  const id = `sandbox.check.${name}`;
  return isMessageId(id) ? { id, values: { host } } : verbatim(line);
}

/** What went wrong, from the output of the checks. Nothing if they all passed. */
export function failuresIn(output: string): Message | undefined {
  if (output === 'done\n') return undefined;
  const lines = output.replace('done\n', '').trim() || 'unfinished';
  return lines
    .split('\n')
    .map(failedCheck)
    .reduce((first, second) => msg('error.both', { first, second }));
}

/** Finds the cause of a failure in the system's settings. `read` gives a file's text, or nothing if it is not there. */
export function diagnose(detail: Value, read: (path: string) => string | undefined): SandboxStatus {
  const setting = (name: string) => read(`/proc/sys/${name.replace('.', '/')}`)?.trim();
  const off = ['user.max_user_namespaces=15000', 'kernel.unprivileged_userns_clone=1'].find(
    (each) => setting(each.slice(0, each.indexOf('='))) === '0',
  );
  const isContainer = ['/.dockerenv', '/run/.containerenv'].some((path) => read(path) !== undefined);
  if (isContainer)
    return { holds: false, cause: msg('sandbox.container', { detail }), cure: msg('sandbox.container.cure') };
  if (off)
    return {
      holds: false,
      cause: msg('sandbox.namespacesOff'),
      cure: msg('sandbox.namespacesOff.cure', { setting: off }),
    };
  if (setting('kernel.apparmor_restrict_unprivileged_userns') === '1')
    return { holds: false, cause: msg('sandbox.appArmor'), cure: msg('sandbox.appArmor.cure') };
  return { holds: false, cause: msg('sandbox.failed', { detail }), cure: msg('sandbox.failed.cure') };
}

function missingProgram(): SandboxStatus | undefined {
  for (const [program, name] of Object.entries(PACKAGES)) {
    try {
      systemProgram(program);
    } catch {
      return {
        holds: false,
        cause: msg('sandbox.notInstalled', { program }),
        cure: msg('sandbox.notInstalled.cure', { name }),
      };
    }
  }
  return undefined;
}

const bwrap = (args: string[]) =>
  promisify(execFile)(systemProgram('bwrap'), args, {
    env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' },
    timeout: 20_000,
  });

async function failedChecks(folder: string, isFromView: boolean): Promise<Message | undefined> {
  const at = (name: string) => join(folder, name);
  mkdirSync(at('open/kept'), { recursive: true });
  for (const name of ['outside', 'open/guarded', 'open/secret', 'open/kept/file']) writeFileSync(at(name), '');
  const layout = new Layout();
  for (const path of SYSTEM_FOLDERS.filter(existsSync)) layout.set({ path, access: 'read', isFolder: true });
  layout.set({ path: at('open'), access: 'write', isFolder: true });
  layout.set({ path: at('open/secret'), access: 'none', isFolder: false });
  for (const name of ['open/guarded', 'open/kept/file'])
    layout.set({ path: at(name), access: 'read', isFolder: false });

  // A command's sandbox starts inside its session's, which some systems forbid even where one alone works.
  const asRoot = process.getuid?.() === 0 ? ['--cap-add', 'ALL'] : [];
  const session = ['--unshare-user', '--unshare-net', '--dev-bind', '/', '/', ...asRoot];
  const view = isFromView && viewMounts(layout);
  const command = [
    ...(view ? [systemProgram('bwrap'), ...viewArguments(view.words, 'test'), ...asRoot, '--'] : []),
    systemProgram('bwrap'),
    ...bubblewrapArguments(layout, { cwd: folder }, view ? 'test' : undefined),
    '--',
    '/bin/sh',
    '-c',
    CHECKS,
  ];
  const { stdout } = await bwrap([...session, '--', ...command, 'sh', readlinkSync('/proc/self/ns/net')]);
  return failuresIn(stdout) ?? (existsSync(at('open/file')) ? undefined : msg('sandbox.check.allowedWrite'));
}

async function hasOverlays(folder: string): Promise<boolean> {
  const [lower = '', upper = '', work = ''] = ['lower', 'upper', 'work'].map((name) => join(folder, name));
  for (const path of [lower, upper, work]) mkdirSync(path);
  // Removing a folder of the lower layer needs attributes that not every disk has.
  mkdirSync(join(lower, 'folder'));
  const overlay = ['--overlay-src', lower, '--overlay', upper, work, upper];
  const script = 'rmdir "$0/folder" && mkdir "$0/folder" && chmod -R u+rwx "$1"';
  return bwrap(['--unshare-user', '--dev-bind', '/', '/', ...overlay, '/bin/sh', '-c', script, upper, work]).then(
    () => true,
    () => false,
  );
}

/** `parent` is a folder for its files, on the disk that holds the caches. */
export async function testBubblewrap(parent: string): Promise<SandboxStatus> {
  const missing = missingProgram();
  if (missing) return missing;
  const read = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  const folder = realpathSync(mkdtempSync(join(parent, 'self-test-')));
  try {
    const [alone, fromView, overlays] = await Promise.all([
      failedChecks(join(folder, 'alone'), false),
      failedChecks(join(folder, 'view'), true),
      hasOverlays(folder),
    ]);
    const failed = alone ?? fromView;
    return failed ? diagnose(failed, () => undefined) : { holds: true, hasOverlays: overlays };
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    return diagnose(stderr?.trim().split('\n')[0] || message, read);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
