// Decides what a confined command sees of the disk, and makes the placeholders that this needs.
import { join } from 'node:path';
import { isWithin } from '../../shared/paths.ts';
import { shortHash, type CacheStorage } from './caches.ts';
import { canPlanEarly, EarlyPlan } from './early-plan.ts';
import { Guard } from './guard.ts';
import type { Start } from './layout.ts';
import type { SandboxNetwork } from './network/sandbox-network.ts';
import type { Placeholders } from './placeholders.ts';
import { submoduleWatch } from './repositories.ts';
import type { Resolved, Resolver } from './resolve.ts';
import type { ConfinedCall } from './tickets.ts';

/** bubblewrap takes 9,000 arguments. */
const MOST_ENTRIES = 2000;
const MOST_SESSIONS = 200;

export interface Plan extends Resolved {
  guard: Guard;
  changedSubmodules: () => Promise<string[]>;
}

interface Parts {
  folder: string;
  network: SandboxNetwork;
  resolver: Resolver;
  placeholders: Placeholders;
}

export class Planner {
  readonly #parts: Parts;
  /** What each session's latest command was planned with. */
  readonly #latest = new Map<string, { start: Start; hasOverlays: boolean; cacheMounts: string[] }>();
  #early?: EarlyPlan;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  storageFor(
    { profile, networkKey }: Pick<ConfinedCall, 'profile' | 'networkKey'>,
    hasOverlays: boolean,
  ): CacheStorage {
    const { folder } = this.#parts;
    const work = profile.network ? join(folder, 'temporary', shortHash(networkKey)) : undefined;
    return { folder: join(folder, 'caches', shortHash(profile.cacheKey)), hasOverlays, work };
  }

  /** Prepares the network and the plan of an allowed call, assuming that it starts as the session's last one did. */
  async begin(call: ConfinedCall): Promise<void> {
    const latest = this.#latest.get(call.networkKey);
    if (!latest) return;
    if (call.profile.network) this.#parts.network.prepare(call.networkKey, latest.cacheMounts);
    if (!canPlanEarly(call.profile)) return;
    this.#early = new EarlyPlan(call, latest.start, this.#make(call, latest.start, latest.hasOverlays));
    await this.#early.made;
  }

  /** Call it for each change in an indexed folder, and without a path when another call may write. */
  noteChange(path?: string): void {
    this.#early?.noteChange(path !== undefined && this.#parts.placeholders.has(path));
  }

  async planFor(call: ConfinedCall, start: Start, hasOverlays: boolean): Promise<Plan> {
    const early = this.#early?.call === call ? this.#early : undefined;
    const usable = await early?.planFor(start);
    // Only the latest early plan is told of changes.
    const isLatest = early === this.#early;
    if (isLatest) this.#early = undefined;
    const plan = usable && isLatest ? usable : await this.#make(call, start, hasOverlays);
    this.#latest.delete(call.networkKey);
    this.#latest.set(call.networkKey, { start, hasOverlays, cacheMounts: plan.cacheMounts });
    for (const key of this.#latest.keys()) if (this.#latest.size > MOST_SESSIONS) this.#latest.delete(key);
    return plan;
  }

  async #make(call: ConfinedCall, start: Start, hasOverlays: boolean): Promise<Plan> {
    const { folder, resolver, placeholders } = this.#parts;
    const resolved = await resolver.resolve(call.profile, start, this.storageFor(call, hasOverlays));
    const { layout, indexes } = resolved;
    if (call.profile.writesPackages) await resolver.unshareFiles(resolved);
    if (layout.entries.length > MOST_ENTRIES)
      throw new Error(`it would have to protect more than ${MOST_ENTRIES} files. Ask to run it outside the sandbox.`);
    // A project in a writable folder, such as /tmp, has no entry of its own.
    const writable = indexes.filter(
      ({ root }) =>
        layout.accessAt(root) === 'write' ||
        layout.entries.some(({ path, access }) => access === 'write' && isWithin(path, root)),
    );
    const guard = new Guard(layout, writable, placeholders.disk, join(folder, 'set-aside'));
    placeholders.make(layout.entries.filter(({ isMissing }) => isMissing));
    return { ...resolved, guard, changedSubmodules: submoduleWatch(call.profile.roots, placeholders.disk) };
  }
}
