import { checkpointWorkload, measureFullCheckpoint } from '../support/checkpoint-workload.ts';

const FILES = 400_000;

export async function measure(t) {
  const [{ work, figure, peer }, first] = await measureFullCheckpoint(await checkpointWorkload(t, FILES), FILES, 5);
  return [{ work, figure, peer }, first];
}
