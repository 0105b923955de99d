// Decides what a confined command sees of the disk, and what is watched while it runs.
import { join } from 'node:path';
import { isWithin } from '../../shared/paths.ts';
import type { Disk } from '../effects/machine.ts';
import { shortHash, type CacheStorage } from './caches.ts';
import { Guard } from './guard.ts';
import type { Start } from './layout.ts';
import { misfitOf } from './misfits.ts';
import { submoduleWatch } from './repositories.ts';
import type { Resolver } from './resolve.ts';
import type { ConfinedCall } from './tickets.ts';

/** bubblewrap takes 9,000 arguments. */
const MOST_ENTRIES = 2000;

export class Planner {
  readonly #folder: string;
  readonly #resolver: Resolver;
  readonly #disk: Disk;

  constructor(folder: string, resolver: Resolver, disk: Disk) {
    this.#folder = folder;
    this.#resolver = resolver;
    this.#disk = disk;
  }

  storageFor(
    { profile, networkKey }: Pick<ConfinedCall, 'profile' | 'networkKey'>,
    hasOverlays: boolean,
  ): CacheStorage {
    const work = profile.network ? join(this.#folder, 'temporary', shortHash(networkKey)) : undefined;
    return { folder: join(this.#folder, 'caches', shortHash(profile.cacheKey)), hasOverlays, work };
  }

  async plan(call: ConfinedCall, start: Start, cwd: string, hasOverlays: boolean) {
    const resolved = await this.#resolver.resolve(call.profile, start, this.storageFor(call, hasOverlays));
    const { layout, indexes, cacheMounts } = resolved;
    if (call.profile.writesPackages) await this.#resolver.unshareFiles(resolved);
    if (layout.entries.length > MOST_ENTRIES)
      throw new Error(`it would have to protect more than ${MOST_ENTRIES} files. Ask to run it outside the sandbox.`);
    // A command's working folder must exist, even if it is closed.
    if (layout.accessAt(cwd) === 'none') layout.folders.push(cwd);
    const misfit = misfitOf(call.profile, layout);
    if (misfit) throw new Error(`${misfit} Run that part alone.`);

    // A project in a writable folder, such as /tmp, has no entry of its own.
    const writable = indexes.filter(
      ({ root }) =>
        layout.accessAt(root) === 'write' ||
        layout.entries.some(({ path, access }) => access === 'write' && isWithin(path, root)),
    );
    const guard = new Guard(layout, writable, this.#disk, join(this.#folder, 'set-aside'));
    return { layout, cacheMounts, guard, changedSubmodules: submoduleWatch(call.profile.roots, this.#disk) };
  }
}
