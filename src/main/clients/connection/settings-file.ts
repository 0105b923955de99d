// Reads and writes the files of other programs.
import { accessSync, constants, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { AssentError, localizedOf } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { msg, type Message } from '../../../shared/messages/index.ts';
import { localMachine, realPath } from '../../effects/machine.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export class SettingsFileError extends AssentError {
  readonly file: string;
  readonly detail: Message;

  constructor(file: string, cause: unknown) {
    const isEncoding = (cause as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    const detail = isEncoding ? msg('error.client.notUtf8') : localizedOf(cause);
    super('conflict', msg('error.client.settingsUntouched', { file, detail }), { cause });
    this.file = file;
    this.detail = detail;
  }
}

/** Hands `read` the file's text, which is empty where there is no file. Any failure names the file. */
export function readSettingsFile<Value>(file: string, read: (text: string) => Value): Value {
  try {
    return read(textOf(file));
  } catch (cause) {
    throw new SettingsFileError(file, cause);
  }
}

function textOf(file: string): string {
  try {
    // A project's settings file may be a link to a pipe or a device, which would never end.
    const stats = statSync(file);
    if (!stats.isFile()) throw new AssentError('conflict', msg('error.client.notAFile'));
    if (stats.size > LIMITS.bodyBytes)
      throw new AssentError('conflict', msg('error.client.tooLarge', { limit: LIMITS.bodyBytes / 1024 / 1024 }));
    return utf8.decode(readFileSync(file));
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return '';
    throw error;
  }
}

/** A file's own mode counts even for root, and even though replacing the file would get past it. */
export function isReadOnly(file: string): boolean {
  const target = realPath(file, localMachine().disk);
  let folder = dirname(target);
  while (!existsSync(folder)) folder = dirname(folder);
  return [folder, target].filter(existsSync).some((path) => {
    try {
      accessSync(path, constants.W_OK);
      return (statSync(path).mode & 0o222) === 0;
    } catch {
      return true;
    }
  });
}

/** Replaces the text all at once. A link stays a link, and the file keeps its mode and owner. */
export function writeSettingsFile(file: string, text: string) {
  try {
    if (textOf(file) === text) return;
    if (isReadOnly(file)) throw new AssentError('conflict', msg('error.client.readOnly'));
    const target = realPath(file, localMachine().disk);
    mkdirSync(dirname(target), { recursive: true });
    writeFileAtomic.sync(target, text);
  } catch (cause) {
    throw new SettingsFileError(file, cause);
  }
}

export const editSettingsFile = (file: string, edit: (text: string) => string) =>
  writeSettingsFile(file, readSettingsFile(file, edit));
