import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOCAL_FILES } from '../local-files.ts';

const ADDED = /"additionalWorkingDirectories":(\[(?:"(?:[^"\\]|\\.)*",?)*\])/;
const RETRIES = 10;
const RETRY_MS = 100;

/**
 * The folders that `--add-dir` or `/add-dir` gave a session. The hook's input has none, but the transcript records them
 * before the model's first reply. Returns nothing if the transcript does not go that far.
 */
export async function addedFolders(transcript: string | undefined): Promise<string[] | undefined> {
  if (!transcript) return [];
  if (LOCAL_FILES.size(transcript) === undefined) return undefined;
  const folders = new Set<string>();
  let isKnown = false;
  for await (const line of createInterface({ input: createReadStream(transcript), crlfDelay: Infinity })) {
    const list = ADDED.exec(line)?.[1];
    for (const folder of JSON.parse(list ?? '[]') as string[]) folders.add(folder);
    isKnown ||= list !== undefined || line.includes('"type":"assistant"');
  }
  return isKnown ? [...folders] : undefined;
}

/** Claude Code writes its transcript in the background, so a session's first call can arrive before it. */
export async function waitForAddedFolders(
  transcript: string | undefined,
  retries = RETRIES,
): Promise<string[] | undefined> {
  const folders = await addedFolders(transcript);
  if (folders || retries === 0) return folders;
  await sleep(RETRY_MS);
  return waitForAddedFolders(transcript, retries - 1);
}
