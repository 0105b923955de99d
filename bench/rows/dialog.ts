import { setTimeout as sleep } from 'node:timers/promises';
import { denyAllWaiting, dialogHidden, launchWithAgent } from '../../test/support/dialog.ts';
import { duration } from '../support/table.ts';
import { median } from '../support/timing.ts';

const ROUNDS = 20;
const [START_MS, REST_MS] = [2000, 300];

async function timeOneQuestion(desktop, round) {
  await desktop.app.evaluate(({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    const afterNextFrame = 'new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(Date.now()))))';
    globalThis.painted = new Promise((resolve, reject) => {
      window.once('show', () => resolve(window.webContents.executeJavaScript(afterNextFrame)));
      setTimeout(() => reject(new Error('The dialog was not painted.')), 30_000);
    });
  });
  const askedAt = Date.now();
  desktop.ask(`git add -A && git commit -m "Fix the total" && git push origin fix-${round}`);
  const paintedAt = await desktop.app.evaluate(() => globalThis.painted);
  await denyAllWaiting(desktop);
  await dialogHidden(desktop);
  await sleep(REST_MS);
  return paintedAt - askedAt;
}

export async function measure(t) {
  const desktop = await launchWithAgent(t);
  await desktop.dialog();
  await sleep(START_MS);
  const samples = [];
  for (let round = 0; round <= ROUNDS; round++) samples.push(await timeOneQuestion(desktop, round));
  const [first, ...warm] = samples;
  const slowest = Math.max(...warm);
  return [
    {
      work: 'Request to painted dialog, warm',
      figure: `median ${duration(median(warm))}, slowest ${duration(slowest)}`,
      target: 'under 150 ms',
      isMet: slowest < 150,
    },
    { work: 'The first question after a start', figure: duration(first) },
  ];
}
