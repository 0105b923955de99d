import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { dataFolder } from '../main/store/data-folder.ts';
import { writePrivateFile } from '../main/store/private-file.ts';

const SavedLogin = z.object({ id: z.string(), key: z.string() });
type SavedLogin = z.infer<typeof SavedLogin>;

// Stored in the data folder, which agents cannot read.
const loginFile = () => join(dataFolder().path, 'login.json');

export function savedLogin(): SavedLogin | undefined {
  try {
    return SavedLogin.parse(JSON.parse(readFileSync(loginFile(), 'utf8')));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new Error(`${loginFile()} cannot be read as a login. Delete it, then run "assent login".`, { cause });
  }
}

export const saveLogin = ({ id, key }: SavedLogin) => writePrivateFile(loginFile(), JSON.stringify({ id, key }));

export const forgetLogin = () => rmSync(loginFile(), { force: true });
