import type { ClientId, Problem } from '../../../shared/clients.ts';
import type { Host } from './host.ts';
import type { Blemish } from './json-text.ts';
import type { Connection } from './record.ts';

/** A setting that keeps a client from running the hook. */
export interface OffSwitch {
  file: string;
  turnOn(): void;
}

/** For a client that skips a hook until the person has trusted it. */
export interface HookTrust {
  problems(connection: Connection): Problem[];
  /** Returns the marks that the client now holds for the hook. */
  grant(host: Host, connection: Connection): Promise<string[]>;
  withdraw(host: Host, connection: Connection): Promise<void>;
}

/** What connecting needs to know of a client. Files are named from its settings folder. */
export interface ClientDefinition {
  id: ClientId;
  name: string;
  program: string;
  /** Its settings folder where a variable moves it. */
  movedFolder(env: Host['env']): string | undefined;
  /** The name of that folder in a home or a project. */
  folderName: string;
  hookFiles: [main: string, ...others: string[]];
  /** A folder that is Assent's alone, and the files in it besides the hooks. */
  ownFolder?: { path: string; files: Record<string, object> };
  events: string[];
  /** The entry that runs `command` and waits that long for it. */
  handler(command: string, seconds: number): object;
  /** What makes the client pass over a hook file without a word. */
  ignoresFileThat: Blemish[];
  /** The files that can switch hooks off, in the user's settings folder or a project's. */
  switchFiles: string[];
  offSwitches(file: string): OffSwitch[];
  trust?: HookTrust;
}
