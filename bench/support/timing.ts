export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
export const median = (values) => quantile(values, 0.5);

/** In milliseconds. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * The median time of each subject. They take turns, so that whatever else the machine does falls on all alike.
 * A subject is called with the number of the round.
 */
export async function interleaved(subjects, { rounds, warmUp }) {
  const entries = Object.entries(subjects).map(([name, work]) => ({ name, work, samples: [] }));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const { work, samples } of entries) samples.push(await timed(() => work(round)));
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples.slice(warmUp))]));
}

/** Numbers between 0 and 1, the same on every run. */
export function seededRandom(seed = 1) {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}
