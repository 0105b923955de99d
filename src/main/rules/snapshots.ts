import type { PermissionType } from '../../shared/permission.ts';
import type { PackInfo, Policy } from '../../shared/policy.ts';
import type { Rule } from '../../shared/rule.ts';
import type { Settings } from '../../shared/settings.ts';
import { PACKS } from '../chain/packs/index.ts';
import { PrefixIndex } from '../chain/prefix-index.ts';
import type { Clause, Situation } from '../chain/situation.ts';
import { DiskWatch } from '../effects/disk-watch.ts';
import { locateClause } from '../effects/locate.ts';
import type { Machine } from '../effects/machine.ts';
import { folderPath, parsePattern } from '../effects/patterns.ts';
import { locateProjects } from '../effects/worktrees.ts';
import { isOnBlockList, listBlockLists } from '../store/block-lists.ts';
import type { Store } from '../store/database.ts';
import { readPolicy } from '../store/policies.ts';
import { listProjects } from '../store/projects.ts';
import { listRules } from '../store/rules.ts';
import { readSettings } from '../store/settings.ts';
import { readToolPermissions } from '../store/tool-permissions.ts';
import { prefixToolWords } from './prefix-tools.ts';

/** What a company has stored, parsed and indexed for deciding. */
export interface Snapshot extends Pick<
  Situation,
  'rules' | 'packs' | 'projects' | 'isOnBlockList' | 'toolPermissions'
> {
  script: string;
  prefixTools: string[][];
  /** The links and worktree records that it was built from. */
  watch: DiskWatch;
}

const PACK_TYPES: Record<PackInfo['takes'], PermissionType> = {
  commands: 'CommandLine',
  folders: 'FileAccess',
  hosts: 'NetworkAccess',
};
const MOST_SNAPSHOTS = 100;

type ClauseSource = Pick<Rule, 'id' | 'permissionType' | 'resourcePrefix' | 'result'> & Partial<Rule>;

export const clauseOf = (rule: ClauseSource, machine: Machine): Clause => ({
  id: rule.id,
  label: rule.description || rule.resourcePrefix,
  pattern: parsePattern(rule, rule.result === 'Allowed', machine),
  result: rule.result,
  access: rule.access,
  exact: rule.exact,
  outside: rule.outside,
  projectId: rule.projectId,
  folder: rule.folder && folderPath(rule.folder, machine.home),
  agentId: rule.beingId,
  coversCurators: rule.coversCurators ?? false,
  expiresAt: rule.expiresAt ? Date.parse(rule.expiresAt) : undefined,
});

/** Throws for a rule that cannot be read: skipping a deny would allow what it forbids. */
export const indexRules = (rules: readonly Rule[], machine: Machine, projects: Situation['projects'] = []) =>
  new PrefixIndex(
    rules.flatMap((rule) => (rule.enabled ? locateClause(clauseOf(rule, machine), projects, machine.disk) : [])),
  );

export function packsOf({ packs, extras }: Policy, machine: Machine): Situation['packs'] {
  return new Map(
    PACKS.filter(({ id }) => packs.includes(id)).map(({ id, takes }) => [
      id,
      (extras[id] ?? []).map((resourcePrefix) =>
        parsePattern({ permissionType: PACK_TYPES[takes], resourcePrefix }, id !== 'blocked-hosts', machine),
      ),
    ]),
  );
}

/** Built on first use, and dropped by every committed change. */
export class Snapshots {
  readonly #store: Store;
  readonly #built = new Map<string, Snapshot>();
  #settings?: Settings;

  constructor(store: Store) {
    this.#store = store;
  }

  get settings(): Settings {
    return (this.#settings ??= readSettings(this.#store));
  }

  /** `~` and links make a rule mean different paths on different machines. */
  of(companyId: string, machine: Machine): Snapshot {
    const key = `${companyId} ${machine.isLocal} ${machine.home}`;
    let snapshot = this.#built.get(key);
    if (!snapshot || snapshot.watch.hasChanged(machine.disk)) {
      const watch = new DiskWatch();
      const watched = { ...machine, disk: watch.recording(machine.disk) };
      const projects = locateProjects(listProjects(this.#store, companyId), watched);
      const policy = readPolicy(this.#store, companyId);
      snapshot = {
        rules: indexRules(listRules(this.#store, companyId), watched, projects),
        watch,
        packs: packsOf(policy, machine),
        isOnBlockList:
          listBlockLists(this.#store, companyId).length > 0
            ? (host) => isOnBlockList(this.#store, companyId, host)
            : undefined,
        script: policy.script,
        prefixTools: policy.prefixTools.map(prefixToolWords),
        projects,
        toolPermissions: readToolPermissions(this.#store, companyId),
      };
      if (this.#built.size >= MOST_SNAPSHOTS) this.#built.clear();
      this.#built.set(key, snapshot);
    }
    return snapshot;
  }

  drop() {
    this.#built.clear();
    this.#settings = undefined;
  }
}
