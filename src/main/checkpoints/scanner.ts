import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import { realPathOf } from './disk.ts';
import { outsideGitFolder } from './git-files.ts';
import type { ObjectStore } from './objects.ts';
import { recordEntries, type Recorded, type Recording } from './record.ts';
import { Scan, indexStamp, type Scanned } from './scan.ts';

interface LastScan {
  tree: string;
  indexStamp?: number;
  folders: Map<string, Scanned | undefined>;
}

/** After reading this many files, the scan is saved at once, so that a kill does not cost reading them again. */
const SAVE_AFTER_FILES = 2000;

const scansFolder = (objects: ObjectStore) => `${objects.folder}/scans`;

/** Each is named `ROOT-TREE`: a digest of the project's path, and the tree that pruning must keep for it. */
export function savedScans(objects: ObjectStore) {
  const folder = scansFolder(objects);
  return (existsSync(folder) ? readdirSync(folder) : []).map((name) => ({
    file: `${folder}/${name}`,
    key: name.split('-')[0],
    tree: /-([0-9a-f]{40})$/.exec(name)?.[1],
  }));
}

/** Records one project again and again, reading only what has changed since the last time. */
export class Scanner {
  readonly #objects: ObjectStore;
  readonly #root: string;
  readonly #home: string;
  readonly #key: string;
  readonly #dataFolder: string;
  #last?: LastScan;
  #savedTree?: string;

  constructor(objects: ObjectStore, root: string, home: string) {
    this.#objects = objects;
    this.#home = home;
    this.#root = root;
    this.#key = hash('sha1', root);
    this.#dataFolder = realPathOf(dirname(objects.folder));
  }

  /** After a call, `pathsBefore` are the folders that were scanned before it, since `.git` may no longer lead to them. */
  scan(recording: Recording, maxBytes: number, pathsBefore?: string[]): Recorded {
    const last = this.#last && this.#objects.renew(this.#last.tree) ? this.#last : this.#load();
    const stamp = indexStamp(this.#root);
    const scan = new Scan(recording, {
      maxBytes,
      hasNewIndex: stamp !== last?.indexStamp,
      isBeforeCall: !pathsBefore,
      dataFolder: this.#dataFolder,
    });
    const paths = new Set([this.#root, outsideGitFolder(this.#root, this.#home) ?? this.#root, ...(pathsBefore ?? [])]);
    const folders = new Map(Array.from(paths, (path) => [path, scan.visit(path, path, last?.folders.get(path))]));
    const recorded = recordEntries(this.#objects, folders);
    this.#last = { tree: recorded.tree, indexStamp: stamp, folders };
    if (scan.filesRead > SAVE_AFTER_FILES) setImmediate(() => this.save());
    return { ...recorded, tooLarge: [...folders.values()].flatMap((folder) => folder?.atRisk ?? []) };
  }

  save() {
    if (!this.#last || this.#last.tree === this.#savedTree) return;
    try {
      for (const { file } of this.#saved()) rmSync(file, { force: true });
      mkdirSync(scansFolder(this.#objects), { recursive: true, mode: 0o700 });
      const file = `${scansFolder(this.#objects)}/${this.#key}-${this.#last.tree}`;
      writeFileAtomic.sync(file, serialize(this.#last), { mode: 0o600, fsync: false });
      this.#savedTree = this.#last.tree;
    } catch {
      // Without a saved scan, the next start reads every file again.
    }
  }

  #saved() {
    return savedScans(this.#objects).filter(({ key }) => key === this.#key);
  }

  #load(): LastScan | undefined {
    try {
      const saved = this.#saved().find(({ tree }) => tree);
      if (!saved) return undefined;
      const last = deserialize(readFileSync(saved.file)) as LastScan;
      this.#savedTree = last.tree;
      // Pruning deletes this file before it checks the tree's time, so renewing the tree here cannot race with it.
      return this.#objects.renew(last.tree) && existsSync(saved.file) ? last : undefined;
    } catch {
      // It is damaged, or a newer Node wrote it.
      return undefined;
    }
  }
}
