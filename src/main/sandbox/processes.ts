// The processes of one confined command. On Linux they are a PID namespace, which ends with its first process.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

export function orNothing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    // The process has ended.
    return undefined;
  }
}

export const isAlive = (pid: number) => orNothing(() => process.kill(pid, 0)) === true;

const threadsOf = (pid: number) =>
  (orNothing(() => readdirSync(`/proc/${pid}/task`)) ?? []).map((thread) => `/proc/${pid}/task/${thread}`);

const textOf = (path: string) => orNothing(() => readFileSync(path, 'utf8')) ?? '';

/** A process and those beneath it. */
function treeOf(pid: number): number[] {
  const pids = [pid];
  for (const each of pids)
    for (const thread of threadsOf(each)) pids.push(...(textOf(`${thread}/children`).match(/\d+/g) ?? []).map(Number));
  return pids;
}

export class Processes {
  readonly #readInfo: () => string;
  #first?: { pid: number; namespace: string };

  /** `readInfo` gives what bubblewrap has written to its `--json-status-fd`. */
  constructor(readInfo: () => string) {
    this.#readInfo = readInfo;
  }

  /** The namespace's first process, while it lasts. The namespace is compared, since a process id is used again. */
  get firstPid(): number | undefined {
    if (!this.#first) {
      const status = this.#statusWith('child-pid');
      const pid = status?.['child-pid'];
      if (pid) this.#first = { pid, namespace: `pid:[${status['pid-namespace']}]` };
    }
    return this.#first && this.#isMember(this.#first.pid) ? this.#first.pid : undefined;
  }

  /** bubblewrap gives an exit code only for a command that it has started. */
  get hasRun(): boolean {
    return this.#statusWith('exit-code') !== undefined;
  }

  has(pid: number): boolean {
    return this.firstPid !== undefined && this.#isMember(pid);
  }

  exist(): boolean {
    const pid = this.firstPid;
    return pid !== undefined && orNothing(() => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')) !== '';
  }

  /** The command's own processes, by their ids on the host. */
  all(): number[] {
    const first = this.firstPid;
    return first === undefined ? [] : treeOf(first).slice(1);
  }

  /** Two equal values mean that none of the processes ran in between. Nothing if that cannot be told. */
  activity(): string | undefined {
    const first = this.firstPid;
    if (first === undefined) return undefined;
    const threads = treeOf(first).flatMap(threadsOf);
    const counts = threads.map((thread) => {
      const status = textOf(`${thread}/status`);
      // Context switches alone are not enough, since a thread with a core to itself runs without any.
      return /^State:\s+[STZ]/m.test(status) ? status.match(/ctxt_switches:\s+\d+/g)?.join() : undefined;
    });
    return counts.includes(undefined) ? undefined : JSON.stringify([threads, counts]);
  }

  signal(signal: NodeJS.Signals): void {
    const first = this.firstPid;
    if (first === undefined) return;
    const pids =
      signal === 'SIGKILL'
        ? [first]
        : readdirSync('/proc')
            .map(Number)
            .filter((pid) => pid && this.#isMember(pid));
    for (const pid of pids) orNothing(() => process.kill(pid, signal));
  }

  #statusWith(member: string): Record<string, number> | undefined {
    const lines = orNothing(this.#readInfo)?.split('\n') ?? [];
    return lines
      .map((line) => orNothing(() => JSON.parse(line) as Record<string, number>))
      .find((status) => status && member in status);
  }

  #isMember(pid: number): boolean {
    return orNothing(() => readlinkSync(`/proc/${pid}/ns/pid`)) === this.#first?.namespace;
  }
}
