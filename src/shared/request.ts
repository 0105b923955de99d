import { z } from 'zod';
import type { Gift } from './gifts.ts';
import type { Message } from './messages/index.ts';
import { Access, PermissionType, Shell, type PermissionRequest } from './permission.ts';

/** One thing that a caller names. A tool call may name several, as a patch does. */
export const Attempt = z.object({
  permissionType: PermissionType,
  resource: z.string(),
  access: Access.optional(),
  /** A search through a folder: whether it enters hidden files, and the file names that it is limited to. */
  search: z
    .object({ hidden: z.boolean(), names: z.array(z.string()).optional(), obeysGitignore: z.boolean().optional() })
    .optional(),
  /** Names and counts are read, but no contents. */
  namesOnly: z.boolean().optional(),
  /** The resource is a host and port that a confined command is connecting to. */
  tunnel: z.object({ toOwnRegistry: z.boolean() }).optional(),
  /** Only the name of a tool that acts on the conversation. A deny or an ask stops it; it needs no allow. */
  implied: z.boolean().optional(),
  /** A tool's argument that only looks like a path. `cut` is the beginning of one that is too long for a path. */
  mayBeText: z.enum(['whole', 'cut']).optional(),
  /** The file is removed. */
  deletes: z.boolean().optional(),
  /** The shell that runs a command. Left out, bash or zsh. `unknown` is text for a program that Assent cannot see. */
  shell: z.enum([...Shell.options, 'unknown']).optional(),
  /** Allowing this lifts the client's own sandbox. */
  leavesSandbox: z.boolean().optional(),
});
export type Attempt = z.infer<typeof Attempt>;

/** A call to a tool of an MCP server. */
export interface McpCall {
  server: string;
  tool: string;
  arguments: unknown;
}

/** Text that the dialog shows as a diff. The audit log keeps only its size and hash. */
export interface FileChange {
  path: string;
  before: string;
  after: string;
  /** The old text is not in `before`: the file has this many bytes, too many to show, or Assent cannot see it. */
  replacesUnshown?: { bytes?: number };
}

/** A program with no hook, which runs confined as a whole or not at all. */
export interface ProgramRequest {
  /** A run's gifts come from the person who starts it. A server's need a rule or an answer. */
  kind: 'run' | 'server';
  /** The shell line that starts it. */
  script: string;
  gifts: Gift[];
  /** Its processes are ended once this is false. */
  mayRun: () => boolean;
}

/** A request as the pipeline takes it, from a hook, the API or the gateway. */
export interface GateRequest {
  attempts: [Attempt, ...Attempt[]];
  cwd?: string;
  tool?: string;
  /** The client's own id for the conversation. */
  sessionId?: string;
  /** The client's own id for the call, which it gives to its hook and to an MCP server alike. */
  callId?: string;
  /** The kind of subagent that makes the call, where the client says so. */
  subagent?: string;
  mcpCall?: McpCall;
  /** Assent's wrapper will start this very command, so it can be confined. */
  launcher?: 'assent';
  /** The client's shell commands are confined, but those of this call will run outside the sandbox. */
  skipsSandbox?: boolean;
  program?: ProgramRequest;
  /** The client runs the command in the background. */
  isBackground?: boolean;
  /** The agent's own description. */
  claim?: string;
  /** `claim` for a screen to translate, where Assent worded it. It is never taken from a caller. */
  claimMessage?: Message;
  changes?: FileChange[];
  /** A tool's arguments, for the person to read. */
  details?: string;
  /** What a search tool looks for. */
  searchPattern?: string;
  /** The confined command that is making this connection or access. */
  runningCommand?: string;
  /** The name that resolved to the address that is asked for. */
  resolvedName?: string;
  /** How long the caller can wait for a person. Left out, the usual time. */
  patienceMs?: number;
}

export const gateRequestOf = ({ cwd, tool, description, ...attempt }: PermissionRequest): GateRequest => ({
  attempts: [attempt],
  cwd,
  tool,
  claim: description,
});

/** The request as one text. A patch names several paths, one to a line. */
export const resourceOf = ({ attempts }: GateRequest) => attempts.map(({ resource }) => resource).join('\n');
