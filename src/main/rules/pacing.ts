import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 4;

/** Hands out the items of a long job, and lets waiting decisions go first every few milliseconds. */
export async function* paced<Item>(items: Iterable<Item>, sliceMs = SLICE_MS): AsyncGenerator<Item> {
  let restAt = performance.now() + sliceMs;
  for (const item of items) {
    yield item;
    if (performance.now() < restAt) continue;
    await nextTurn();
    restAt = performance.now() + sliceMs;
  }
}
