import { rmSync } from 'node:fs';
import { startInTray } from '../support/processes.ts';
import { connect } from '../support/sockets.ts';
import { number, times } from '../support/table.ts';
import { median } from '../support/timing.ts';
import { CHECK, addShop, assertAllowed, mixedChecksIn, socketOf } from '../support/workload.ts';

const DECISIONS = 1_000_000;
const BETWEEN_SAMPLES = 10_000;
const CONNECTIONS = 8;
const LIMIT_MS = 480_000;

export async function measure(t) {
  const app = await startInTray(t);
  t.after(() => app.stop().then(() => rmSync(app.env.HOME, { recursive: true, maxRetries: 3 })));
  const bodyOf = mixedChecksIn(await addShop(app), 5);
  const { key } = await app.addAgent();
  const connections = Array.from({ length: CONNECTIONS }, () => connect(t, socketOf(app), key));

  const samples = [];
  let sent = 0;
  for (const deadline = Date.now() + LIMIT_MS; sent < DECISIONS && Date.now() < deadline;) {
    const end = sent + BETWEEN_SAMPLES;
    await Promise.all(
      connections.map(async (ask) => {
        while (sent < end) assertAllowed(await ask(CHECK, bodyOf(sent++)));
      }),
    );
    samples.push(app.megabytes());
  }

  // In the first tenth the heap and SQLite's caches grow to their working size.
  const tenth = Math.ceil(samples.length / 10);
  const [early, late] = [median(samples.slice(tenth, 2 * tenth)), median(samples.slice(-tenth))];
  return [
    {
      work: `Memory over ${sent.toLocaleString('en')} decisions`,
      figure: `${number(late)} MB in the last tenth (${times(late / early)})`,
      peer: `${number(early)} MB in the second tenth`,
      target: `flat over ${number(DECISIONS)}: within 1.1×`,
      isMet: sent === DECISIONS && late <= 1.1 * early,
    },
  ];
}
