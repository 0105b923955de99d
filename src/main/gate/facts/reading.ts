import type { z } from 'zod';
import { programName } from '../../../shared/commands.ts';
import type { RunEffect } from '../../../shared/effect.ts';
import { realPath, type Disk } from '../../effects/machine.ts';

export const textAt = (path: string, disk: Disk) => disk.text(realPath(path, disk)).replace(/^\ufeff/, '');

/** Nothing for a missing file, or one of another shape. Throws for one that is not JSON. */
export const jsonAt = <T>(path: string, schema: z.ZodType<T>, disk: Disk) =>
  schema.safeParse(JSON.parse(textAt(path, disk) || 'null')).data;

/** The program's usual name, and the words after it. */
export function commandOf({ words, loose }: RunEffect): [program: string, args: string[]] {
  return [programName(loose.program), words.slice(words.indexOf(loose.program) + 1)];
}

/** The last value of a flag, written as `--flag value` or `--flag=value`. */
export function flagValue(args: string[], ...flags: string[]): string | undefined {
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const at = own.findLastIndex((word) => flags.includes(word.split('=')[0] ?? ''));
  return at < 0 ? undefined : (/=(.*)/s.exec(own[at] ?? '')?.[1] ?? own[at + 1]);
}
