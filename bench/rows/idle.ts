import { setTimeout as sleep } from 'node:timers/promises';
import { startEmptyTray, startInTray, sum } from '../support/processes.ts';
import { number, times } from '../support/table.ts';

const [SETTLE_MS, WATCH_MS] = [15_000, 10_000];

/** Ends the app, since two that ran together would share their libraries' pages. */
async function atRest(app) {
  await sleep(SETTLE_MS);
  const before = app.sleeps();
  await sleep(WATCH_MS);
  const wakeUps = sum([...app.sleeps()].map(([thread, count]) => count - (before.get(thread) ?? 0)));
  const megabytes = app.megabytes();
  await app.stop();
  return { megabytes, wakeUpsASecond: (wakeUps / WATCH_MS) * 1000 };
}

export async function measure(t) {
  const empty = await atRest(await startEmptyTray(t));
  const assent = await atRest(await startInTray(t));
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
      figure: `${number(assent.megabytes)} MB (${times(assent.megabytes / empty.megabytes)})`,
      peer: `empty tray app ${number(empty.megabytes)} MB`,
      target: 'within 1.25×',
      isMet: assent.megabytes <= 1.25 * empty.megabytes,
    },
  ];
}
