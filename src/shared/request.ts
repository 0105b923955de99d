import type { Tunnel } from './effect.ts';
import type { Access, PermissionRequest, PermissionType } from './permission.ts';

/** One thing that a caller names. A tool call may name several, as a patch does. */
export interface Attempt {
  permissionType: PermissionType;
  resource: string;
  access?: Access;
  /** A search through a folder: whether it enters hidden files, and the file names that it is held to. */
  search?: { hidden: boolean; names?: string[]; obeysGitignore?: boolean };
  /** Names and counts are read, but no contents. */
  namesOnly?: boolean;
  /** The resource is a host and port that a confined command is connecting to. */
  tunnel?: Tunnel;
  /** Only the name of a tool that acts on the conversation. A deny or an ask stops it; it needs no allow. */
  implied?: boolean;
  /** The file is removed. */
  deletes?: boolean;
  /** The command is for a shell other than bash, and so is not understood. */
  foreignShell?: boolean;
  /** Allowing this lifts the client's own sandbox. */
  leavesSandbox?: boolean;
}

/** Text that the dialog shows as a diff. The audit log keeps only its size and hash. */
export interface FileChange {
  path: string;
  before: string;
  after: string;
}

/** What every door hands to the pipeline. */
export interface GateRequest {
  attempts: [Attempt, ...Attempt[]];
  cwd?: string;
  tool?: string;
  /** The agent's own description. */
  claim?: string;
  changes?: FileChange[];
  /** A tool's arguments, for the person to read. */
  details?: string;
  /** The caller cannot wait longer than this for a person. */
  patienceMs?: number;
}

export const gateRequestOf = ({ cwd, tool, description, ...attempt }: PermissionRequest): GateRequest => ({
  attempts: [attempt],
  cwd,
  tool,
  claim: description,
});
