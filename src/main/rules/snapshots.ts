import type { PermissionType } from '../../shared/permission.ts';
import type { PackInfo, Policy } from '../../shared/policy.ts';
import type { Project } from '../../shared/project.ts';
import type { Rule } from '../../shared/rule.ts';
import type { Settings } from '../../shared/settings.ts';
import { TupleMap } from '../../shared/tuple-map.ts';
import { folderGrants, PACKS } from '../chain/packs/index.ts';
import { PrefixIndex } from '../chain/prefix-index.ts';
import type { Situation } from '../chain/situation.ts';
import { DiskWatch } from '../effects/disk-watch.ts';
import { locateClause } from '../effects/locate.ts';
import type { Machine } from '../effects/machine.ts';
import { parsePattern } from '../effects/patterns.ts';
import { withStatCache } from '../effects/stat-cache.ts';
import { locateProjects } from '../effects/worktrees.ts';
import { isOnBlockList, listBlockLists } from '../store/block-lists.ts';
import type { Store } from '../store/database.ts';
import { readPolicy } from '../store/policies.ts';
import { listProjects } from '../store/projects.ts';
import { listRules } from '../store/rules.ts';
import { readSettings } from '../store/settings.ts';
import { readToolPermissions } from '../store/tool-permissions.ts';
import { clauseOf } from './clause.ts';
import { prefixToolWords } from './prefix-tools.ts';
import { brokenFilesOf, repositoryClauses, type BrokenFile } from './repository/clauses.ts';
import { readRepositoryRules, rememberRestrictions } from './repository/state.ts';

/** What a company has stored, parsed and indexed for deciding. */
export interface Snapshot extends Pick<
  Situation,
  'rules' | 'packs' | 'folders' | 'projects' | 'isOnBlockList' | 'toolPermissions'
> {
  script: string;
  prefixTools: string[][];
  /** The repositories' rules files that cannot be read. */
  brokenFiles: BrokenFile[];
  /** The links, worktree records and rules files that it was built from. */
  watch: DiskWatch;
}

/** Projects and rules that are not stored. */
export interface Additions {
  projects?: readonly Project[];
  rules?: readonly Rule[];
}

const PACK_TYPES: Record<PackInfo['takes'], PermissionType> = {
  commands: 'CommandLine',
  folders: 'FileAccess',
  hosts: 'NetworkAccess',
};
const MOST_SNAPSHOTS = 100;

/** Throws for a rule that cannot be read: skipping a deny would allow what it forbids. */
export const locateRules = (rules: readonly Rule[], machine: Machine, projects: Situation['projects'] = []) =>
  rules.flatMap((rule) => (rule.enabled ? locateClause(clauseOf(rule, machine), projects, machine.disk) : []));

export function packsOf({ packs, extras }: Pick<Policy, 'packs' | 'extras'>, machine: Machine): Situation['packs'] {
  return new Map(
    PACKS.filter(({ id }) => packs.includes(id)).map(({ id, takes, denies }) => [
      id,
      (extras[id] ?? []).map((resourcePrefix) =>
        parsePattern({ permissionType: PACK_TYPES[takes], resourcePrefix }, !denies, machine),
      ),
    ]),
  );
}

/** Built on first use, and dropped by every committed change. */
export class Snapshots {
  readonly #store: Store;
  readonly #built = new TupleMap<Snapshot>(MOST_SNAPSHOTS);
  #settings?: Settings;

  constructor(store: Store) {
    this.#store = store;
  }

  get settings(): Settings {
    return (this.#settings ??= readSettings(this.#store));
  }

  /** `~` and links make a rule mean different paths on different machines. */
  of(companyId: string, machine: Machine): Snapshot {
    const key = [companyId, machine.isLocal, machine.home, ...machine.scratch];
    let snapshot = this.#built.get(key);
    if (!snapshot || snapshot.watch.hasChanged(machine.disk)) {
      snapshot = this.build(companyId, machine);
      this.#built.set(key, snapshot);
    }
    return snapshot;
  }

  /** Not cached. With `added`, it is for trying out what is not stored. */
  build(companyId: string, machine: Machine, added: Additions = {}): Snapshot {
    const [store, watch] = [this.#store, new DiskWatch()];
    const watched = withStatCache({ ...machine, disk: watch.recording(machine.disk) });
    const source = { store, machine: watched };
    const stored = listProjects(store, companyId);
    const projects = locateProjects([...stored, ...(added.projects ?? [])], watched);
    const repositories = projects.map((project) => ({ project, state: readRepositoryRules(source, project) }));
    for (const { state } of repositories.slice(0, stored.length)) rememberRestrictions(source, state);
    const policy = readPolicy(store, companyId);
    const packs = packsOf(policy, machine);
    return {
      // The person's own rules come first, so that no allow of a repository's outranks them.
      rules: new PrefixIndex([
        ...locateRules([...listRules(store, companyId), ...(added.rules ?? [])], watched, projects),
        ...repositories.flatMap(({ project, state }) => repositoryClauses(state, project, watched)),
      ]),
      brokenFiles: repositories.flatMap(({ state }) => brokenFilesOf(state)),
      watch,
      packs,
      folders: folderGrants({ packs, projects, places: { home: machine.home, scratch: machine.scratch } }),
      isOnBlockList:
        listBlockLists(store, companyId).length > 0 ? (host) => isOnBlockList(store, companyId, host) : undefined,
      script: policy.script,
      prefixTools: policy.prefixTools.map(prefixToolWords),
      projects,
      toolPermissions: readToolPermissions(store, companyId),
    };
  }

  drop() {
    this.#built.clear();
    this.#settings = undefined;
  }
}
