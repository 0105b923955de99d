import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { dataFolder } from '../../../main/store/data-folder.ts';

// In the data folder, which agents are denied; a client's configuration is a file that they often read.
const keyFile = (server: string) => join(dataFolder().path, 'gateways', `${server}.key`);

export const storedKey = (server: string) =>
  existsSync(keyFile(server)) ? readFileSync(keyFile(server), 'utf8').trim() : undefined;

export function storeKey(server: string, key: string) {
  mkdirSync(dirname(keyFile(server)), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(keyFile(server), `${key}\n`, { mode: 0o600 });
}
