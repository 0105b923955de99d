import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { LOCAL_FILES } from '../local-files.ts';

const ADDED = /"additionalWorkingDirectories":(\[(?:"(?:[^"\\]|\\.)*",?)*\])/;

/** The folders that `--add-dir` or `/add-dir` gave a session. The hook's input has none, but the transcript records them. */
export async function addedFolders(transcript: string | undefined): Promise<string[]> {
  if (!transcript || LOCAL_FILES.size(transcript) === undefined) return [];
  const folders = new Set<string>();
  for await (const line of createInterface({ input: createReadStream(transcript), crlfDelay: Infinity }))
    for (const folder of JSON.parse(ADDED.exec(line)?.[1] ?? '[]') as string[]) folders.add(folder);
  return [...folders];
}
