import { readdirSync, readlinkSync } from 'node:fs';

export function networkNamespaceOf(pid: number): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/ns/net`);
  } catch {
    // The process has ended, or belongs to another user.
    return undefined;
  }
}

/** The other processes in this process's network namespace. */
export class Members {
  readonly #namespace: string;
  #known: number[] = [];

  constructor(namespace: string) {
    this.#namespace = namespace;
  }

  exist(): boolean {
    if (!this.#known.some((pid) => this.#isMember(pid))) this.#known = this.#list();
    return this.#known.length > 0;
  }

  signal(signal: NodeJS.Signals): void {
    for (const pid of this.#list()) {
      try {
        process.kill(pid, signal);
      } catch {
        // It ended in the meantime.
      }
    }
  }

  #isMember(pid: number): boolean {
    return pid !== process.pid && networkNamespaceOf(pid) === this.#namespace;
  }

  #list(): number[] {
    return readdirSync('/proc')
      .map(Number)
      .filter((pid) => Number.isInteger(pid) && this.#isMember(pid));
  }
}
