import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { dataFolder } from '../main/store/data-folder.ts';
import { AssentError } from '../shared/errors.ts';

const SavedLogin = z.object({ id: z.string(), key: z.string() });
type SavedLogin = z.infer<typeof SavedLogin>;

// Inside the data folder, which self-protection keeps from agents.
const loginFile = () => join(dataFolder().path, 'login.json');

/** Replaces a file in one step, so that no reader sees half of it. Only this user can read it. */
export function writePrivateFile(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(path, text, { mode: 0o600 });
}

export function savedLogin(): SavedLogin | undefined {
  try {
    return SavedLogin.parse(JSON.parse(readFileSync(loginFile(), 'utf8')));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new AssentError(
      'unauthorized',
      `${loginFile()} cannot be read as a login. Delete it, then run "assent login".`,
      { cause },
    );
  }
}

export const saveLogin = ({ id, key }: SavedLogin) => writePrivateFile(loginFile(), JSON.stringify({ id, key }));

export const forgetLogin = () => rmSync(loginFile(), { force: true });
