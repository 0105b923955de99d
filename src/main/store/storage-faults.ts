import { dirname } from 'node:path';
import { AssentError, codeOf } from '../../shared/errors.ts';
import { msg, type Message } from '../../shared/messages/index.ts';

const FULL = /^(SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT)$/;
const REFUSING = /^(SQLITE_(IOERR|READONLY|CANTOPEN|PERM)\w*|EROFS|EACCES|EPERM|EFBIG|EIO)$/;
const DAMAGED = /^SQLITE_(CORRUPT|NOTADB)/;

export const isDamage = (error: unknown) => DAMAGED.test(codeOf(error));

function messageFor(error: unknown, file: string): Message | undefined {
  const code = codeOf(error);
  const disk = msg('error.system.disk', { folder: dirname(file) });
  if (FULL.test(code)) return msg('error.system.diskFull', { disk });
  if (REFUSING.test(code)) return msg('error.system.diskReadOnly', { disk, code });
  if (isDamage(error)) return msg('error.system.restoreAdvice', { file });
  return undefined;
}

/** Turns a disk error into one that names its cause and remedy. Any other error is returned unchanged. */
export function explained(error: unknown, file: string): unknown {
  const message = error instanceof AssentError ? undefined : messageFor(error, file);
  return message ? new AssentError('unavailable', message, { cause: error }) : error;
}

export function explainingFaults<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explained(error, file);
  }
}
