// Build caches. Confined code writes a copy that belongs to its project, over the user's own cache where the system
// has overlays. So it can use what is cached, and cannot change what an unconfined build will run.
import { hash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { realPath, type Disk } from '../effects/machine.ts';
import type { Environment } from './environment.ts';
import { THROWAWAY_COPY, type Entry, type Layout } from './layout.ts';
import type { CacheFolder } from './system-paths.ts';

export interface Caches {
  entries: Entry[];
  /** bubblewrap arguments that mount the overlays at the entries' sources. */
  mounts: string[];
}

export const shortHash = (text: string) => hash('sha256', text).slice(0, 16);

function folderAt(...names: string[]): string {
  const path = join(...names);
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

export interface CacheStorage {
  /** Holds the project's copies. */
  folder: string;
  hasOverlays: boolean;
  /** A folder for the overlays that a session's network keeps mounted. Left out, they last for one command. */
  work?: string;
}

export function projectCaches(caches: readonly CacheFolder[], storage: CacheStorage, disk: Disk): Caches {
  const { folder, hasOverlays, work } = storage;
  const result: Caches = { entries: [], mounts: [] };
  for (const { path, shared } of caches) {
    const parts = shared
      .map((part) => join(path, part))
      .filter((part) => hasOverlays && disk.kind(part) === 'folder' && realPath(part, disk) === part);
    for (const part of new Set([path, ...parts])) {
      // Should the overlay not be mounted, the project's own copy still works as a cache.
      const own = folderAt(folder, shortHash(part));
      const isShared = parts.includes(part);
      const source = isShared && !work ? THROWAWAY_COPY : own;
      result.entries.push({ path: part, access: 'write', isFolder: true, source });
      if (isShared && work)
        result.mounts.push('--overlay-src', part, '--overlay', own, folderAt(work, shortHash(part)), own);
    }
  }
  return result;
}

/** Pins pnpm's store, or pnpm would pick one on the project's mount and then refuse the person's own install. */
export function pnpmStoreVariable(
  { entries }: Layout,
  { PNPM_HOME, pnpm_config_store_dir: chosen }: Environment,
): Record<string, string> {
  const cache = entries.find(
    ({ path, source }) => source && (path === PNPM_HOME || path.endsWith('/.local/share/pnpm')),
  );
  return cache && !chosen && process.platform === 'linux' ? { pnpm_config_store_dir: `${cache.path}/store` } : {};
}
