// Finds a client's memory, plans and saved outputs, which it may use without a question.
import type { FileEffect } from '../../shared/effect.ts';
import { isWithin, segmentsOf } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import type { FolderGrant } from '../chain/situation.ts';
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
  transcriptPath?: RegExp;
  /**
   * Given a path's segments below the settings folder, returns how many of them make up one of the client's own
   * folders.
   */
  find(names: string[], facts: OwnFileFacts): { depth: number; access: Access; except?: string[] } | undefined;
}

/** Gives the client's own folders among those that hold `files`. */
export type OwnFolders = (files: FileEffect[], roots: string[], machine: Machine) => FolderGrant[];

export const ownFoldersOf =
  (homeFolder: string, ownFiles: OwnFiles, transcriptPath: string | undefined): OwnFolders =>
  (files, roots, { home, disk, relocations }) => {
    if (files.every(({ resource }) => roots.some((root) => isWithin(resource, root)))) return [];
    const usual = joinPath(home, homeFolder);
    const transcript = transcriptPath && absolutePath(transcriptPath, undefined);
    const tail = transcript ? ownFiles.transcriptPath?.exec(transcript) : null;
    const moved = tail
      ? [tail.input.slice(0, tail.index)]
      : (relocations?.(home, 'read') ?? []).flatMap((each) => (each.usual === usual ? each.path : []));
    return [...new Set([usual, ...moved].map((folder) => realPath(folder, disk)))].flatMap((settings) =>
      files.flatMap(({ resource: path, access: asked, speculative }) => {
        const names = isWithin(path, settings) ? segmentsOf(path.slice(settings.length)) : [];
        const found = ownFiles.find(names, {
          settings,
          roots,
          disk,
          transcript: tail ? segmentsOf(tail[0]) : undefined,
        });
        if (!found) return [];
        const folder = names.slice(0, found.depth).reduce(joinPath, settings);
        // Grant no more than the line names, since confined code on the same line gets this access too.
        const access = asked === 'write' && !speculative ? found.access : 'read';
        return { folder, access, except: (found.except ?? []).map((name) => joinPath(folder, name)) };
      }),
    );
  };
