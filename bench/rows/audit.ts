import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratchEnvironment } from '../../test/support/cli.ts';
import { startGate } from '../../test/support/gate.ts';
import { searchesFor } from '../support/audit-searches.ts';
import { fillLog } from '../support/fill-audit.ts';
import { connect, startEcho } from '../support/sockets.ts';
import { duration, number } from '../support/table.ts';
import { interleaved, median, quantile, seededRandom, timed } from '../support/timing.ts';
import { CHECK, assertAllowed, mixedChecksIn, serveShop } from '../support/workload.ts';

const ROWS = 1_000_000;
const AGENTS = 16;
const MEAN_PAUSE_MS = 50;
const [PACED_MS, FLAT_OUT_MS] = [15_000, 3000];

async function serveFullLog(t) {
  const env = scratchEnvironment();
  t.after(() => rmSync(env.HOME, { recursive: true }));
  const { gate, boardKey } = await startGate(t, { folder: env.ASSENT_HOME });
  const searches = searchesFor(await fillLog(gate, ROWS));
  await gate.close();
  return { ...(await serveShop(t, { env, boardKey })), searches };
}

async function firstPages(browse, searches) {
  const cold = await timed(() => browse(searches[0].page));
  const pages = Object.fromEntries(searches.map(({ name, page }) => [name, () => browse(page)]));
  const taken = await interleaved(pages, { warmUp: 1, rounds: 5 });
  const [slowest, slowestMs] = Object.entries(taken).reduce((worst, each) => (each[1] > worst[1] ? each : worst));
  return [
    {
      work: `Audit browser's first page, ${number(ROWS)} rows`,
      figure: `${duration(taken[searches[0].name])}; ${duration(cold)} after a start`,
    },
    {
      work: `The same, for ${searches.length} searches`,
      figure: `median ${duration(median(Object.values(taken)))}, slowest ${duration(slowestMs)}`,
      peer: `slowest: ${slowest}`,
    },
  ];
}

/** Has each agent take turns for that long, while the browser runs one search after another. */
async function whileSearching({ browse, searches, agents }, ms, takeTurn) {
  const end = performance.now() + ms;
  async function repeat(work) {
    for (let round = 0; performance.now() < end; round++) await work(round);
  }
  const search = ({ page, chart }) => browse(page).then(() => browse(chart));
  await Promise.all([
    repeat((round) => search(searches[round % searches.length])),
    ...agents.map((agent) => repeat(() => takeTurn(agent))),
  ]);
}

export async function measure(t) {
  const gate = await serveFullLog(t);
  const browse = connect(t, gate.socket, gate.boardKey);
  const pages = await firstPages(browse, gate.searches);

  const [echoSocket, bodyOf, random] = [await startEcho(t), mixedChecksIn(gate.root, 2), seededRandom()];
  let sent = 0;
  const agents = [];
  while (agents.length < AGENTS) {
    const { key } = await gate.addAgent({ name: `Agent ${agents.length + 1}` });
    const [ask, echo] = [connect(t, gate.socket, key), connect(t, echoSocket, key)];
    agents.push({
      check: () => timed(async () => assertAllowed(await ask(CHECK, bodyOf(sent++)))),
      echo: () => timed(() => echo(CHECK, bodyOf(sent))),
    });
  }
  const crowd = { browse, searches: gate.searches, agents };
  const [checks, echoes, flatOut] = [[], [], []];
  const halfAPause = () => sleep(random() * MEAN_PAUSE_MS);
  await whileSearching(crowd, FLAT_OUT_MS, async ({ check, echo }) => [await check(), await echo()]);
  await whileSearching(crowd, PACED_MS, async ({ check, echo }) => {
    await halfAPause();
    checks.push(await check());
    await halfAPause();
    echoes.push(await echo());
  });
  await whileSearching(crowd, FLAT_OUT_MS, async ({ check }) => flatOut.push(await check()));

  const rate = (samples, ms) => `${number((samples.length / ms) * 1000)} checks/s`;
  const p99 = (samples) => quantile(samples, 0.99);
  return [
    {
      work: `p99 of ${AGENTS} agents during searches of ${number(ROWS)} rows`,
      figure: `${duration(p99(checks))} at ${rate(checks, PACED_MS)}`,
      peer: `node:http echo ${duration(p99(echoes))}`,
      target: 'under 5 ms',
      isMet: p99(checks) < 5,
    },
    {
      work: 'The same, with no pause between checks',
      figure: `${duration(p99(flatOut))} at ${rate(flatOut, FLAT_OUT_MS)}`,
    },
    ...pages,
  ];
}
