// The kinds of tool that every client has, as gate requests.
import picomatch from 'picomatch';
import { z } from 'zod';
import { invalid } from '../../shared/errors.ts';
import { parseInput } from '../../shared/input.ts';
import { LIMITS } from '../../shared/limits.ts';
import { msg } from '../../shared/messages/index.ts';
import { baseName } from '../../shared/paths.ts';
import { Resource, type Access } from '../../shared/permission.ts';
import type { Attempt, FileChange, GateRequest } from '../../shared/request.ts';
import { absolutePath } from '../effects/paths.ts';
import type { LocalFiles } from './local-files.ts';
import { mayHideCommand } from '../effects/powershell/other-shells.ts';

/** A tool's arguments. Those that name an effect are validated; those that are only displayed are not. */
export class ToolInput {
  readonly values: Record<string, unknown>;

  constructor(values: Record<string, unknown>) {
    this.values = values;
  }

  field<Value>(name: string, schema: z.ZodType<Value>): Value {
    return parseInput(schema, this.values[name], name);
  }

  required = (name: string) => this.field(name, Resource);

  /** Models send null or an empty text for an argument that they mean to leave out. */
  optional = (name: string) => ((this.values[name] ?? '') === '' ? undefined : this.required(name));

  shown = (name: string) => (typeof this.values[name] === 'string' ? this.values[name] : undefined);

  get claim() {
    return this.shown('description')?.slice(0, LIMITS.noteLength);
  }

  get details() {
    return JSON.stringify(this.values, null, 2);
  }
}

export function requestOf([first, ...rest]: Attempt[], shown: Omit<GateRequest, 'attempts'> = {}): GateRequest {
  if (!first) throw invalid(msg('error.request.emptyCall'));
  if (rest.length >= LIMITS.effectsPerRequest)
    throw invalid(msg('error.request.callTooLarge', { limit: LIMITS.effectsPerRequest }));
  return { attempts: [first, ...rest], ...shown };
}

export const commandAttempt = (resource: string, how?: Pick<Attempt, 'shell' | 'leavesSandbox'>): Attempt => ({
  permissionType: 'CommandLine',
  resource,
  ...how,
});

export const fileAttempt = (
  resource: string,
  access: Access,
  how?: Pick<Attempt, 'search' | 'namesOnly' | 'deletes'>,
): Attempt => ({ permissionType: 'FileAccess', resource, access, ...how });

/** Where a path has `..` after a link, the text and the disk lead to different places, and both are judged. */
export const readingsOf = (path: string, cwd?: string) =>
  path.includes('..') || path.startsWith('~') ? [...new Set([path, absolutePath(path, cwd) ?? path])] : [path];

/** Like `fileAttempt`, for each reading of a path in `cwd`. */
export const fileAttemptsIn =
  (cwd: string | undefined) =>
  (...[path, ...how]: Parameters<typeof fileAttempt>) =>
    readingsOf(path, cwd).map((reading) => fileAttempt(reading, ...how));

export const hostAttempt = (resource: string, access: Access): Attempt => ({
  permissionType: 'NetworkAccess',
  resource,
  access,
});

export const namedAttempt = (resource: string, how?: Pick<Attempt, 'implied'>): Attempt => ({
  permissionType: 'Function',
  resource,
  ...how,
});

/** A tool that is judged by its name. The person reads its arguments. */
export const namedTool = (name: string, { details }: ToolInput) => requestOf([namedAttempt(name)], { details });

/** A tool that acts on the conversation alone. It needs no permission, but a rule can deny it by `name` or `name:what`. */
export const harmlessTool = (name: string, { details }: ToolInput, what?: string) =>
  requestOf([namedAttempt(what ? `${name}:${what}` : name, { implied: true })], { details });

/** One name in every client, so that one rule covers them all. */
export const WEB_SEARCH = 'web:search';

export const webSearch = (input: ToolInput) => namedTool(WEB_SEARCH, input);

/** Codex and Gemini CLI run commands in PowerShell on Windows. */
export const shellAt = (cwd = '') => (/^([A-Za-z]:|\\\\)/.test(cwd) ? 'powershell' : undefined);

/** For a client that usually does, but does not say when it uses cmd or bash. */
export const likelyShellAt = (cwd: string | undefined, command: string) =>
  shellAt(cwd) && mayHideCommand(command) ? 'unknown' : shellAt(cwd);

/** The replacement of one text by another, if the call gives it. */
export const editOf = (path: string, input: ToolInput, newText = 'new_string'): FileChange[] => {
  const after = input.shown(newText);
  return after === undefined ? [] : [{ path, before: input.shown('old_string') ?? '', after }];
};

/** A whole new text for a file, against what it holds now. */
export function overwriteOf(path: string, after: string | undefined, cwd?: string, files?: LocalFiles): FileChange[] {
  if (after === undefined) return [];
  const full = path.startsWith('~') ? undefined : absolutePath(path, cwd);
  if (!full || !files) return [{ path, before: '', after, replacesUnshown: {} }];
  const [bytes, before] = [files.size(full), files.whole(full)];
  return [{ path, before: before ?? '', after, ...(bytes && before === undefined && { replacesUnshown: { bytes } }) }];
}

const isAnchored = (path: string) => /^([\\/~]|[A-Za-z]:)/.test(path);

/** The folder that holds whatever a glob can match. The glob may lead out of `folder`, by its root or by `..`. */
export function globFolder(pattern: string, folder = '.'): string {
  const { base, glob, negated } = picomatch.scan(pattern, { unescape: true });
  if (negated) return folder;
  if (base === '' && /[{(,|][\\/~]/.test(glob)) return '/';
  const climbs = glob.match(/(?<![^\\/{(,|])\.\.(?![^\\/}),|])/g) ?? [];
  return [...(isAnchored(base) ? [] : [folder]), ...(base ? [base] : []), ...climbs].join('/').replace(/^\/\/+/, '/');
}

/** The file names that globs limit a search to, or nothing if they may match any name. */
export function searchedNames(globs: string[]): string[] | undefined {
  const isPlain = (glob: string) => !/^!|[{(][^})]*\/|(\/|\*\*)$/.test(glob);
  return globs.length > 0 && globs.every(isPlain) ? globs.map(baseName) : undefined;
}

/** A search by `rg --hidden`, where a glob that lets files in outranks .gitignore. */
export const ripgrepSearch = (glob: string | undefined) => ({
  hidden: true,
  names: searchedNames(glob ? [glob] : []),
  obeysGitignore: !glob,
});

/** Splits `mcp__<server>__<tool>`. A server's name may hold `__` too, so the name that the client reports is tried first. */
export function mcpNames(name: string, knownServer?: string): { server: string; tool: string } | undefined {
  const known = `mcp__${knownServer?.replace(/[^\w-]/g, '_')}__`;
  if (knownServer && name.startsWith(known)) return { server: knownServer, tool: name.slice(known.length) };
  const [, server, tool] = /^mcp__(.+?)__(.+)$/s.exec(name) ?? [];
  return server && tool ? { server, tool } : undefined;
}
