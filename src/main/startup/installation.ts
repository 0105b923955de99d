// Where this copy of Assent lies: in a checkout, an npm package or the packaged app.
import { basename, dirname, join, sep } from 'node:path';

// This file is src/main/startup/installation.ts, or part of a chunk in out/main.
export const APP_ROOT = dirname(
  dirname(import.meta.filename.endsWith('.ts') ? dirname(import.meta.dirname) : import.meta.dirname),
);

/**
 * The AppImage that this runs from, which outlasts the folder it is mounted on. A terminal inside an editor that is an
 * AppImage passes on these variables too.
 */
export function ownAppImage(): string | undefined {
  const { APPIMAGE, APPDIR } = process.env;
  return APPDIR && APP_ROOT.startsWith(APPDIR + sep) ? APPIMAGE : undefined;
}

/** The folders that agents may not write. The rest of a checkout stays writable, so that agents can work on Assent. */
export function programPlaces(): string[] {
  if (basename(APP_ROOT) === 'app.asar') return [dirname(dirname(APP_ROOT)), ownAppImage() ?? []].flat();
  if (basename(dirname(APP_ROOT)) === 'node_modules') return [APP_ROOT];
  return ['out', 'resources'].map((name) => join(APP_ROOT, name));
}
