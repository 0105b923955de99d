import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 4;

/** Yields the items of a long job, and pauses every few milliseconds so that waiting decisions can run. */
export async function* paced<Item>(items: Iterable<Item>, sliceMs = SLICE_MS): AsyncGenerator<Item> {
  let restAt = performance.now() + sliceMs;
  for (const item of items) {
    yield item;
    if (performance.now() < restAt) continue;
    await nextTurn();
    restAt = performance.now() + sliceMs;
  }
}
