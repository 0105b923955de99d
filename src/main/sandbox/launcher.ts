import type { SandboxStatus } from '../../shared/sandbox.ts';
import type { Layout } from './layout.ts';
import type { CommandNetwork } from './network/sandbox-network.ts';

export interface LaunchOptions {
  cwd: string;
  /** The profile's roots, for a launcher that can forbid names at any depth. */
  roots?: readonly string[];
  /** Left out, the command has no network. */
  network?: CommandNetwork;
  /** The descriptor to which the launcher writes which process holds the sandbox, and the command's exit code. */
  infoFd?: number;
  /** Gives a descriptor for a path that running code could swap for a link before it is mounted. */
  holdOpen?: (path: string) => number | undefined;
  /** Whether running code could do that to a path. Left out, the command shares no mounts with earlier ones. */
  isSwappable?: (path: string) => boolean;
  /** The command would share the person's own terminal, and must not type into it. */
  hasTerminal?: boolean;
}

export interface Launch {
  argv: string[];
  /** The same start in two steps: `argv` comes before the command, and waits for `args` on the wrapper's descriptor. */
  waiting?: { argv: string[]; args: string[]; isCurrent: () => boolean };
}

/** One operating system's way to confine a command. */
export interface Launcher {
  selfTest(): Promise<SandboxStatus>;
  launch(layout: Layout, command: string[], options: LaunchOptions): Promise<Launch>;
}
