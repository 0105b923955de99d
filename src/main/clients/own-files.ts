// Finds a client's memory, plans and saved outputs, which it may use without a question.
import { isWithin, segmentsOf } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import type { FolderGrant } from '../chain/packs/pack.ts';
import { realPath, type Disk, type Machine } from '../effects/machine.ts';
import { absolutePath, joinPath } from '../effects/paths.ts';

export interface OwnFileFacts {
  /** The client's settings folder. */
  settings: string;
  /** The working folder, and the folders of its project. */
  roots: string[];
  /** The names from `settings` down to the session's transcript, if the client gave it. */
  transcript?: string[];
  disk: Disk;
}

export interface OwnFiles {
  /** Matches the end of a transcript's path, from the settings folder on. */
  transcriptPath: RegExp;
  /**
   * Given a path's segments below the settings folder, returns how many of them make up one of the client's own
   * folders.
   */
  find(names: string[], facts: OwnFileFacts): { depth: number; access: Access; except?: string[] } | undefined;
}

/** Gives the client's own folders among those that hold `paths`. */
export type OwnFolders = (paths: string[], roots: string[], machine: Machine) => FolderGrant[];

export const ownFoldersOf =
  (homeFolder: string, ownFiles: OwnFiles, transcriptPath: string | undefined): OwnFolders =>
  (paths, roots, { home, disk, relocations }) => {
    if (paths.every((path) => roots.some((root) => isWithin(path, root)))) return [];
    const usual = joinPath(home, homeFolder);
    const transcript = transcriptPath && absolutePath(transcriptPath, undefined);
    const tail = transcript ? ownFiles.transcriptPath.exec(transcript) : null;
    const moved = tail
      ? [tail.input.slice(0, tail.index)]
      : (relocations?.(home, 'read') ?? []).flatMap((each) => (each.usual === usual ? each.path : []));
    return [...new Set([usual, ...moved].map((folder) => realPath(folder, disk)))].flatMap((settings) =>
      paths.flatMap((path) => {
        const names = isWithin(path, settings) ? segmentsOf(path.slice(settings.length)) : [];
        const found = ownFiles.find(names, {
          settings,
          roots,
          disk,
          transcript: tail ? segmentsOf(tail[0]) : undefined,
        });
        if (!found) return [];
        const folder = names.slice(0, found.depth).reduce(joinPath, settings);
        return { folder, access: found.access, except: (found.except ?? []).map((name) => joinPath(folder, name)) };
      }),
    );
  };
