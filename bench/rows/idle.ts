import { setTimeout as sleep } from 'node:timers/promises';
import { startEmptyTray, startInTray, sum } from '../support/processes.ts';
import { number, times } from '../support/table.ts';

/** V8 hands back what a start left behind within about forty seconds. */
const [EARLY_MS, SETTLED_MS, WATCH_MS] = [10_000, 40_000, 10_000];

async function atRest(app) {
  await sleep(EARLY_MS);
  const early = app.megabytes();
  await sleep(SETTLED_MS - EARLY_MS);
  const before = app.sleeps();
  await sleep(WATCH_MS);
  const wakeUps = sum([...app.sleeps()].map(([thread, count]) => count - (before.get(thread) ?? 0)));
  return { early, megabytes: app.megabytes(), wakeUpsASecond: (wakeUps / WATCH_MS) * 1000 };
}

export async function measure(t) {
  // The first GTK program on a display probes OpenGL for all later ones, and keeps about 20 MB of driver loaded.
  await (await startEmptyTray(t)).stop();
  const [assent, empty] = await Promise.all([await startInTray(t), await startEmptyTray(t)].map(atRest));
  const memory = (when) => ({
    figure: `${number(assent[when])} MB (${times(assent[when] / empty[when])})`,
    peer: `empty tray app ${number(empty[when])} MB`,
  });
  return [
    {
      work: 'Idle in the tray: wake-ups of all threads',
      figure: `${number(assent.wakeUpsASecond)}/s`,
      peer: `empty tray app ${number(empty.wakeUpsASecond)}/s`,
      target: 'no polling: under 1/s more',
      isMet: assent.wakeUpsASecond < empty.wakeUpsASecond + 1,
    },
    {
      work: 'Idle in the tray: memory of all processes',
      ...memory('megabytes'),
      target: 'within 1.25×',
      isMet: assent.megabytes <= 1.25 * empty.megabytes,
    },
    { work: `The same, ${EARLY_MS / 1000} s after a start`, ...memory('early') },
  ];
}
