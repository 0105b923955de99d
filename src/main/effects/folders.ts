// Where a folder that a command moves into lies.
import type { FileEffect } from '../../shared/effect.ts';
import type { Argument } from './argument.ts';
import { fileEffects } from './files.ts';
import { realPath } from './machine.ts';
import { anchoredPath, withoutClimbs } from './paths.ts';
import type { Place } from './place.ts';
import { windowsReadings } from './windows/readings.ts';

/** The path from its root, if it has just one reading. */
export function anchoredAt(text: string, place: Place): string | undefined {
  if (!place.dialect) return anchoredPath(text, place.cwd);
  const { sure, isUnresolved } = windowsReadings(text, place);
  return sure.length === 1 && !isUnresolved ? sure[0] : undefined;
}

/** After a link, a shell and the system resolve `..` to different folders. `undefined` is a folder that is not known. */
export function foldersAt(text: string, place: Place): (string | undefined)[] {
  const anchored = anchoredAt(text, place);
  if (anchored === undefined) return [undefined];
  return [anchored, withoutClimbs(anchored)].map((path) => realPath(path, place.machine.disk));
}

/** Entering a folder, or testing that a file exists, has an effect only on a Windows share, whose host it contacts. */
export const shareEffects = (argument: Argument, place: Place): FileEffect[] =>
  place.dialect && /^[\\/]{2}[^\\/]+[\\/]/.test(argument.text)
    ? fileEffects(argument, { access: 'read' }, place).filter(({ resource }) => resource.startsWith('//'))
    : [];
