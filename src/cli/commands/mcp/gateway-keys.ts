import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataFolder } from '../../../main/store/data-folder.ts';
import { writePrivateFile } from '../../../main/store/private-file.ts';

// Stored in the data folder, since agents can read a client's configuration but not that folder.
const keyFile = (server: string) => join(dataFolder().path, 'gateways', `${server}.key`);

export const storedKey = (server: string) =>
  existsSync(keyFile(server)) ? readFileSync(keyFile(server), 'utf8').trim() : undefined;

export const storeKey = (server: string, key: string) => writePrivateFile(keyFile(server), `${key}\n`);
