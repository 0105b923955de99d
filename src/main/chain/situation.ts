import type { Refusal } from '../../shared/access.ts';
import type { Effect, Pattern } from '../../shared/effect.ts';
import type { Message } from '../../shared/messages/index.ts';
import { isWithin } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import type { PackId } from '../../shared/policy.ts';
import type { Project } from '../../shared/project.ts';
import type { ToolPermissions } from '../../shared/tool-permissions.ts';
import type { Matcher } from './matching.ts';
import type { PrefixIndex } from './prefix-index.ts';

/** A rule or a remembered answer, ready to be matched. */
export interface Clause extends Matcher {
  id: string;
  label: string;
  labelMessage?: Message;
  /** It is from a repository's rules file, and has no id. */
  isFromRepository?: boolean;
  /** As an allow, it holds only for work in this checkout of its project. */
  checkout?: string;
  projectId?: string | null;
  folder?: string | null;
  agentId?: string | null;
  coversCurators: boolean;
  /** As an allow, it covers project code that runs outside the sandbox. */
  outside?: boolean;
  expiresAt?: number;
}

export interface LocatedProject extends Project {
  /** The project's folder in each of its other git worktrees. */
  worktrees?: string[];
  /** Worktrees that the repository records but that do not point back to it. Only denies and asks extend to them. */
  unconfirmedWorktrees?: string[];
}

/** Assent's own places, which no agent may touch. */
export interface OwnPlaces {
  dataFolder: string;
  /** Where its code is installed. */
  programFolders: string[];
  ports: number[];
  /** Its names and addresses besides loopback. */
  hosts: string[];
}

/** A folder that a pack opens. `write` includes reading. */
export interface FolderGrant {
  folder: string;
  access: Access;
  /** Paths that this grant leaves out. Another grant may still open them. */
  except: string[];
}

export interface PackFolder extends FolderGrant {
  pack: PackId;
}

/** All that the chain knows besides the effects. */
export interface Situation {
  now: number;
  agent: { id: string; isCurator: boolean };
  tool?: string;
  /** Where the request was made, with its links followed. */
  cwd?: string;
  /** The project that holds the request's `cwd`. */
  project?: LocatedProject;
  projects: readonly LocatedProject[];
  places: { home: string; scratch: string[]; repository?: string };
  /** The folders of the client's memory, plans and saved outputs that the request names. */
  clientFolders?: FolderGrant[];
  own: OwnPlaces;
  rules: PrefixIndex<Clause>;
  remembered: readonly Clause[];
  /** The packs that are on, each with the user's additions. */
  packs: ReadonlyMap<PackId, readonly Pattern[]>;
  /** The folders that those packs open. */
  folders: readonly PackFolder[];
  /** Whether a block list holds the host. Absent where none is loaded. */
  isOnBlockList?: (host: string) => boolean;
  toolPermissions: ReadonlyMap<string, ToolPermissions>;
  /** What authorization says of each effect. */
  refuse: (effect: Effect) => Refusal | undefined;
  /** The caller's scope cannot limit this effect, so a person must allow it each time. */
  needsPerson?: (effect: Effect) => boolean;
  /** Remembered allows do not apply to this caller, and a rule applies only if it names the effect exactly. */
  distrusted: boolean;
}

/** A project's folder, then the same folder in each of its git worktrees. */
export const rootsOf = ({ root, worktrees = [] }: LocatedProject) => [root, ...worktrees];

function innermost(path: string, projects: readonly LocatedProject[]) {
  let found: { project: LocatedProject; root: string } | undefined;
  for (const project of projects) {
    for (const root of rootsOf(project)) {
      if (root.length > (found?.root.length ?? 0) && isWithin(path, root)) found = { project, root };
    }
  }
  return found;
}

/** The innermost project that holds a path, in its own folder or in a worktree. */
export const projectHolding = (path: string | undefined, projects: readonly LocatedProject[]) =>
  path === undefined ? undefined : innermost(path, projects)?.project;

/** The top folder of the innermost project or worktree that holds a path. */
export const rootHolding = (path: string, projects: readonly LocatedProject[]) => innermost(path, projects)?.root;
