// Everything that Assent knows about one agent client. Each client's folder exports one `Client`.
import type { Problem, TrustWords } from '../../shared/clients.ts';
import type { Message } from '../../shared/messages/index.ts';
import type { Obstacle } from '../../shared/sandbox.ts';
import type { Importer } from '../rules/files/importer.ts';
import type { HookAdapter, HookContext } from './adapter.ts';
import type { CallEnd } from './call-end.ts';
import type { Host } from './connection/host.ts';
import type { Connection } from './connection/record.ts';
import type { History } from './history.ts';
import type { OwnFiles } from './own-files.ts';
import type { ProgressEvents } from './progress.ts';

/** How a client is to start the hook. */
export interface HookLaunch {
  host: Host;
  /** The shell that the commands are written for. */
  shell: 'sh' | 'powershell';
  /** A shell command line. */
  command: string;
  /** The same for an event after a call. It prints nothing and never fails, since a failure would hide the result. */
  endCommand: string;
  /** The same for a report about the conversation, which the client does not even wait for. */
  progressCommand: string;
  /** The part of the script's path that is the same in every home. */
  script: string;
  /** How long the client should wait for it. */
  seconds: number;
  /** The program that starts confined commands, where a gate on this machine has put one in place. */
  wrapper?: string;
  /** Other homes use the same settings, so they must hold no path of this one. */
  isSynced?: boolean;
}

/** One change that connecting makes to one file. Text in, text out; an empty text is a file that is not there. */
export interface SettingsEdit {
  /** Named from the client's settings folder. Several edits may share a file. */
  file: string;
  /** For a file that does not always lie in the settings folder. */
  locate?(configFolder: string, host: Host): string;
  holdsHooks?: boolean;
  /** The hook works without it, so a file that cannot be edited does not stop connecting. */
  isOptional?: boolean;
  /** What the gate adds by itself to a connection from an earlier version. */
  upgrade?: SettingsEdit['add'];
  /** `made` names what had to be created on the way, and is handed back to `remove`. */
  add(text: string, launch: HookLaunch): { text: string; made: string[] };
  remove(text: string, made: string[]): string;
  problems(text: string, launch: HookLaunch): Pick<Problem, 'kind' | 'repairable'>[];
}

/** A setting that keeps a client from running the hook. */
export interface OffSwitch {
  file: string;
  turnOn(): void;
}

/** For a client that skips a hook until the person has trusted it. */
export interface HookTrust {
  words: TrustWords;
  /** The hooks that only report are left out, unless `withReports` is set. */
  problems(connection: Connection, withReports?: boolean): Problem[];
  /** Returns the hashes that the client now holds. `isWanted` narrows it to some of Assent's commands. */
  grant(host: Host, connection: Connection, isWanted?: (command: unknown) => boolean): Promise<string[]>;
  withdraw(host: Host, connection: Connection): Promise<void>;
}

/** For a client whose commands Assent can start. */
export interface ClientSandbox {
  /** The name of its shell tool. */
  shellTool: string;
  /** What in the user's settings keeps its commands from the wrapper. */
  obstacle(configFolder: string, context: Pick<HookContext, 'files' | 'machine'>): Obstacle | undefined;
}

/** Another program that runs the hooks in a client's settings, with inputs and replies of its own. */
export interface Guest extends Pick<Client, 'readInput' | 'hook' | 'endOf'> {
  recognizes(payload: unknown): boolean;
}

export interface Client {
  /** Its name in commands, routes and stored agents. */
  id: string;
  name: string;
  program: string;
  /** What a person should know once it is connected. */
  notice?: Message;

  /** Puts a hook's input into the fields of `HookInput`, for a client that has other names for them. */
  readInput?(payload: unknown): unknown;
  hook: HookAdapter;
  guests?: Guest[];
  /** For a client in which an allow overrides its own denies: shell code in the hook that succeeds if it has none. */
  allowTest?: string;
  /** Shell code in the hook that succeeds if the client will start its commands through `$wrapper`. It may set `session`. */
  wrapperTest?: string;
  sandbox?: ClientSandbox;
  /** Reads a hook input that reports the end of a call. Nothing for any other input. */
  endOf?(payload: unknown): CallEnd | undefined;
  progressEvents?: ProgressEvents;
  /** How each reply other than `{}` begins and ends. The hook script blocks the call on any other. */
  replyShapes: { begins: string; ends: string }[];
  /** What the hook also prints when it blocks a call by itself, with `%s` for the reason. */
  blockReply?: string;
  /** It starts a hook's command with `/bin/sh -c`. */
  runsHooksInSh?: boolean;
  /** A hook input without effects, with which `assent doctor` tries the connection. */
  probe: object;

  /** Where its transcripts are, and how to parse them. */
  history: History;
  /** Turns its own permissions into rules. */
  importer: Importer;
  /** Globs for the files that hold its own permissions, in the user's settings folder or a project's. */
  permissionFiles: string[];
  /** The same, from a project's top folder. */
  topPermissionFiles?: string[];

  /** Its settings folder, named from the home folder. */
  homeFolder: string;
  /** The folder of its transcripts and own files, where that is not its settings folder. */
  dataFolder?: Pick<Client, 'homeFolder' | 'movedFolder'>;
  /** Where it keeps its memory, plans and saved outputs in there. */
  ownFiles?: OwnFiles;
  /** Its settings folder, named from a project's. */
  projectFolder: string;
  /** Where a variable moves `homeFolder` to. */
  movedFolder(env: Host['env']): string | undefined;
  /** What connecting writes. The first is the file that the person is shown. */
  edits: [SettingsEdit, ...SettingsEdit[]];
  /** For a client whose edits differ where other homes use the same settings. */
  isSynced?(configFolder: string, host: Host): boolean;
  /** A folder in the settings folder that holds only Assent's files, and is deleted on disconnecting. */
  ownFolder?: string;
  /** The files that can switch hooks off, in the user's settings folder or a project's. */
  switchFiles: string[];
  /** Those of another client that it also obeys, named from a project's top folder. */
  borrowedSwitchFiles?: string[];
  offSwitches(file: string): OffSwitch[];
  trust?: HookTrust;
}
