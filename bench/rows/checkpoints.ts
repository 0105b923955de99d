import { writeFileSync } from 'node:fs';
import { checkpointWorkload, measureFullCheckpoint } from '../support/checkpoint-workload.ts';
import { duration } from '../support/table.ts';
import { median } from '../support/timing.ts';

const FILES = 40_000;
const EDITS = 60;

async function editsAndReads({ pathOf }, editor, reader) {
  const [edits, reads] = [[], []];
  for (let round = 0; round < EDITS; round++) {
    // New contents, so that every checkpoint has an object to store.
    writeFileSync(pathOf(round), `${Math.random()}\n`.repeat(200));
    edits.push(await editor.edit(round));
    reads.push(await reader.read(round));
  }
  return { edit: median(edits), read: median(reads) };
}

export async function measure(t) {
  const workload = await checkpointWorkload(t, FILES);
  const full = await measureFullCheckpoint(workload, FILES, 15);
  const [editor, reader, busy] = ['edits', 'reads', 'busy'].map(workload.session);
  const idle = await editsAndReads(workload, editor, reader);

  let isMeasuring = true;
  const scanning = (async () => {
    while (isMeasuring) await busy.command();
  })();
  const during = await editsAndReads(workload, editor, reader).finally(() => (isMeasuring = false));
  await scanning;
  const readCheckpoints = (await reader.checkpoints()).length;
  return [
    ...full,
    {
      work: "An edit's check with its checkpoint",
      figure: `${duration(idle.edit)} (${duration(idle.edit - idle.read)} more)`,
      peer: `a read's check ${duration(idle.read)}`,
      target: 'at most 10 ms more',
      isMet: idle.edit - idle.read <= 10,
    },
    {
      work: "The same two, during another session's checkpoints",
      figure: `edit ${duration(during.edit)}, read ${duration(during.read)}`,
      target: 'no wait: within 10 ms',
      isMet: Math.max(during.edit - idle.edit, during.read - idle.read) <= 10,
    },
    {
      work: 'Checkpoints made for reads',
      figure: String(readCheckpoints),
      target: 'none',
      isMet: readCheckpoints === 0,
    },
  ];
}
