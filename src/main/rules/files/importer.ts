import type { Project } from '../../../shared/project.ts';
import type { Fields, JsonDocument } from './document.ts';
import type { Entry } from './translation.ts';

/** What the paths in a client's file are relative to. */
export interface Anchors {
  home: string;
  /** The project that relative paths begin in. */
  root?: string;
}

export interface ImportContext extends Anchors {
  /** The project whose top folder that is. */
  projectAt: (folder: string) => Project | undefined;
}

/** Reads one client's own permission files. It has `json` or `text`, whichever they are. */
export interface Importer {
  /** Matches the end of the folder that holds such files, beneath a project or the home folder. */
  folder: RegExp;
  json?: {
    recognizes(fields: Fields): boolean;
    entries(document: JsonDocument, fields: Fields, context: ImportContext): Iterable<Entry>;
  };
  text?: {
    recognizes(text: string): boolean;
    entries(text: string): Iterable<Entry>;
  };
}

export interface ImportableClient {
  id: string;
  name: string;
  importer: Importer;
}
