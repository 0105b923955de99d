// Making a command's mounts is the slowest part of its start, and most commands of a session need the same ones. So they
// are made once, in a mount namespace that an idle process holds, and each command starts from a copy of that view.
import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isLate, viewArguments, viewMounts } from './bubblewrap.ts';
import type { Layout } from './layout.ts';
import { entering, type Namespaces } from './network/namespace.ts';
import { systemProgram } from './network/system-program.ts';
import { orNothing } from './processes.ts';

const MOST_VIEWS = 12;

export interface View {
  pid: number;
  id: string;
  isOpen: () => boolean;
}

interface HeldView extends View {
  holder: ChildProcess;
  /** The kernel's mount table when the view was checked. It changes when a mounted path is replaced, moved or removed. */
  table: string;
}

const mountTableOf = (pid: number) => orNothing(() => readFileSync(`/proc/${pid}/mountinfo`, 'utf8'));

/** Whether nothing was replaced or removed while the mounts were being made. */
function hasMounts(table: string, paths: readonly string[]): boolean {
  const unescaped = (text = '') =>
    text.replace(/\\([0-7]{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8)));
  const mounted = new Set(table.split('\n').map((row) => unescaped(row.split(' ')[4])));
  return !table.includes('//deleted ') && paths.every((path) => mounted.has(path));
}

export class Views {
  /** By session and mounts, in the order of use. */
  readonly #views = new Map<string, HeldView>();

  /**
   * Nothing if the command must make its own mounts. `isSwappable` says whether running code could replace a path with
   * a link before it is mounted.
   */
  async viewOf(layout: Layout, session: Namespaces, isSwappable: (path: string) => boolean): Promise<View | undefined> {
    const view = viewMounts(layout);
    if (!view) return undefined;
    const key = [session.pid, ...view.words].join('\0');
    const kept = this.#views.get(key);
    this.#views.delete(key);
    if (kept && mountTableOf(kept.pid) === kept.table) return this.#keep(key, kept);
    kept?.holder.stdin?.end();

    const mayBeSwapped = () => layout.entries.some((entry) => !isLate(entry) && isSwappable(entry.path));
    if (mayBeSwapped()) return undefined;
    const made = await this.#make(view.words, session);
    if (made && hasMounts(made.table, view.paths) && !mayBeSwapped()) return this.#keep(key, made);
    made?.holder.stdin?.end();
    return undefined;
  }

  #keep(key: string, view: HeldView): View {
    // Two commands that start together each make one, and the other may still be about to enter its own.
    this.#views.set(this.#views.has(key) ? view.id : key, view);
    for (const [oldest, { holder }] of [...this.#views].slice(0, -MOST_VIEWS)) {
      holder.stdin?.end();
      this.#views.delete(oldest);
    }
    return view;
  }

  /** The holder exits when its input ends, as it does when the gate dies. */
  async #make(words: string[], session: Namespaces): Promise<HeldView | undefined> {
    const id = randomUUID();
    const [nsenter = '', ...enter] = entering(session);
    const bwrap = [systemProgram('bwrap'), ...viewArguments(words, id)];
    const holder = spawn(nsenter, [...enter, ...bwrap, '--', '/bin/sh', '-c', 'echo $$; read _'], {
      cwd: '/',
      env: {},
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    // The view holds the session's overlays, which must be gone before they are mounted again.
    const end = () => holder.stdin.end();
    session.closed.addEventListener('abort', end);
    holder.on('exit', () => session.closed.removeEventListener('abort', end));
    if (session.closed.aborted) end();
    holder.stdin.on('error', () => undefined);
    const pid = await new Promise<number>((resolve) => {
      holder.stdout.once('data', (line: Buffer) => resolve(Number(line)));
      holder.on('error', () => resolve(0)).on('exit', () => resolve(0));
    });
    // Node destroys the input when the holder exits.
    const isOpen = () => holder.stdin.writable;
    return pid ? { pid, id, isOpen, holder, table: mountTableOf(pid) ?? '' } : undefined;
  }
}
