import { dirname } from 'node:path';
import { AssentError } from '../../shared/errors.ts';

const FULL = /^(SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT)$/;
const REFUSING = /^(SQLITE_(IOERR|READONLY|CANTOPEN|PERM)\w*|EROFS|EACCES|EPERM|EFBIG|EIO)$/;
const DAMAGED = /^SQLITE_(CORRUPT|NOTADB)/;

const codeOf = (error: unknown) => (error instanceof Error && 'code' in error ? String(error.code) : '');

export const isDamage = (error: unknown) => DAMAGED.test(codeOf(error));

function sentenceFor(error: unknown, file: string): string | undefined {
  const code = codeOf(error);
  const disk = `The disk that holds ${dirname(file)}`;
  if (FULL.test(code)) return `${disk} is full, so nothing was saved. Free some space and try again.`;
  if (REFUSING.test(code))
    return `${disk} is read-only or refuses writes (${code}), so nothing was saved. Make it writable and try again.`;
  if (isDamage(error)) return `${file} is damaged. Quit Assent, then put a backup in its place: assent restore FILE.`;
  return undefined;
}

/** A fault of the disk under `file`, as its cause and the way out. Any other error is returned as it is. */
export function explained(error: unknown, file: string): unknown {
  const sentence = error instanceof AssentError ? undefined : sentenceFor(error, file);
  return sentence ? new AssentError('unavailable', sentence, { cause: error }) : error;
}

export function explainingFaults<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explained(error, file);
  }
}
