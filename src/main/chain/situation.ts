import type { Refusal } from '../../shared/access.ts';
import type { Effect, Pattern } from '../../shared/effect.ts';
import { isWithin } from '../../shared/paths.ts';
import type { PackId } from '../../shared/policy.ts';
import type { Project } from '../../shared/project.ts';
import type { ToolPermissions } from '../../shared/tool-permissions.ts';
import type { Matcher } from './matching.ts';
import type { PrefixIndex } from './prefix-index.ts';

/** A rule or a remembered answer, ready to be matched. */
export interface Clause extends Matcher {
  id: string;
  label: string;
  projectId?: string | null;
  folder?: string | null;
  beingId?: string | null;
  coversCurators: boolean;
  expiresAt?: number;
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

/** All that the chain knows besides the effects. */
export interface Situation {
  now: number;
  agent: { id: string; isCurator: boolean };
  tool?: string;
  /** The project that holds the request's `cwd`. */
  project?: Project;
  projects: readonly Project[];
  places: { home: string; scratch: string[]; repository?: string };
  own: OwnPlaces;
  rules: PrefixIndex<Clause>;
  remembered: readonly Clause[];
  /** The packs that are on, each with the user's additions. */
  packs: ReadonlyMap<PackId, readonly Pattern[]>;
  toolPermissions: ReadonlyMap<string, ToolPermissions>;
  /** What authorization says of each effect. */
  refuse(effect: Effect): Refusal | undefined;
  /** The caller's scope cannot bound this effect, so only a person lets it pass, each time. */
  needsPerson?(effect: Effect): boolean;
  /** The caller gains nothing from remembered allows, nor from a rule that does not name the effect exactly. */
  distrusted: boolean;
}

/** The innermost project that holds a path. */
export function projectHolding(path: string | undefined, projects: readonly Project[]): Project | undefined {
  let found: Project | undefined;
  for (const project of projects) {
    if (path && isWithin(path, project.root) && project.root.length > (found?.root.length ?? 0)) found = project;
  }
  return found;
}
