// The time from a request to the painted dialog, and the idle app's memory beside a bare Electron window's. Linux only.
// Usage: npm run build && scripts/virtual-desktop node bench/dialog.ts
import { readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import electronPath from 'electron';
import { _electron } from 'playwright-core';
import { SANDBOX_ARGS, desktopEnvironment } from '../test/support/desktop.ts';
import { denyAllWaiting, dialogHidden, launchWithAgent } from '../test/support/dialog.ts';
import { ROOT } from '../test/support/gate.ts';

const ROUNDS = 30;
const SETTLE_MS = 10_000;

/** Proportional set size, which counts a page that processes share only once. */
async function idleMegabytes(app) {
  await sleep(SETTLE_MS);
  const pids = await app.evaluate((electron) => electron.app.getAppMetrics().map(({ pid }) => pid));
  const kilobytes = pids.map((pid) =>
    Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]),
  );
  return Math.round(kilobytes.reduce((sum, each) => sum + each) / 1024);
}

async function timeOneQuestion(desktop, round) {
  await desktop.app.evaluate(({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    const afterNextFrame = 'new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(Date.now()))))';
    globalThis.painted = new Promise((resolve) =>
      window.once('show', () => resolve(window.webContents.executeJavaScript(afterNextFrame))),
    );
  });
  const askedAt = Date.now();
  desktop.ask(`dotnet run ${round}`);
  const paintedAt = await desktop.app.evaluate(() => globalThis.painted);
  await denyAllWaiting(desktop);
  await dialogHidden(desktop);
  await sleep(300);
  return paintedAt - askedAt;
}

const cleanups = [];
const desktop = await launchWithAgent({ after: (cleanup) => cleanups.push(cleanup) });
await desktop.dialog();
const idle = await idleMegabytes(desktop.app);
const times = [];
for (let round = 0; round < ROUNDS; round++) times.push(await timeOneQuestion(desktop, round));
for (const cleanup of cleanups) await cleanup();

const args = [...SANDBOX_ARGS, join(ROOT, 'test/support/editor.mjs')];
const bare = await _electron.launch({ executablePath: electronPath, args, env: desktopEnvironment() });
const bareIdle = await idleMegabytes(bare);
await bare.close();

const sorted = times.toSorted((a, b) => a - b);
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
console.log(
  `Request to painted dialog: first ${times[0]} ms, median ${sorted[ROUNDS / 2]} ms, slowest ${sorted.at(-1)} ms`,
);
console.log(`Idle memory: ${idle} MB; a bare Electron window: ${bareIdle} MB`);
