import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { command, scratchFolder } from '../../test/support/gate.ts';
import { connect } from '../support/sockets.ts';
import { duration, number, times } from '../support/table.ts';
import { interleaved, quantile, timed } from '../support/timing.ts';
import { CHECK, assertAllowed, mixedChecksIn, serveShop } from '../support/workload.ts';

const FILES = 200_000;
const FOLDERS = 20_000;
const PATTERNS = 822;
const PACKAGES = 100;
const COPIES = 3;
const PAUSE_MS = 2;
const SAMPLES = 500;

const SHAPES = ['*.kind-N', 'output-N/', '/top-N', '**/cache-N/**', 'logs-N/*.[0-9]', '!keep-N.txt'];

function repositoryFiles() {
  const patterns = Array.from({ length: PATTERNS - 1 }, (_, n) => SHAPES[n % SHAPES.length].replace('N', n));
  const files = { '.git/HEAD': '', '.gitignore': [...patterns, '.env'].join('\n') };
  for (let index = 0; index < FILES; index++) {
    const folder = index % FOLDERS;
    files[`packages/package-${folder % PACKAGES}/src/area-${folder}/module-${index}.ts`] = '';
  }
  for (let index = 0; index < PACKAGES; index++) files[`packages/package-${index}/.env`] = '';
  return files;
}

/** No two of the calls walk the folder alike, so each needs a scan of its own. */
const TEN_SEARCHES = Array.from({ length: 10 }, (_, n) => `rg --hidden -g '*.ts' -g '*.kind-${n}' total`)
  .with(0, 'rg --hidden total')
  .join('; ');

export async function measure(t) {
  const cwd = scratchFolder(repositoryFiles());
  t.after(() => rmSync(cwd, { recursive: true }));
  const [usual, during, firsts] = [[], [], []];
  let checking;

  // Each gate has yet to list the repository, which is the slowest case.
  for (let copy = 0; copy < COPIES; copy++) {
    const gate = await serveShop(t);
    await gate.addProject({ name: 'large', root: cwd });
    const connectAgent = async (name) => connect(t, gate.socket, (await gate.addAgent({ name })).key);
    const [searcher, other, bodyOf] = [
      await connectAgent('One'),
      await connectAgent('Two'),
      mixedChecksIn(gate.root, 2),
    ];
    checking = (line) => async () => assertAllowed(await searcher(CHECK, JSON.stringify({ ...command(line), cwd })));
    let round = 0;
    async function sample(samples, goesOn) {
      while (goesOn()) {
        samples.push(await timed(async () => assertAllowed(await other(CHECK, bodyOf(round++)))));
        await sleep(PAUSE_MS);
      }
    }
    await sample([], () => round < SAMPLES);
    await sample(usual, () => round < 2 * SAMPLES);
    const searching = timed(checking(TEN_SEARCHES)).then((ms) => firsts.push(ms));
    await Promise.all([searching, sample(during, () => firsts.length === copy)]);
  }

  const repeated = await interleaved(
    { one: checking('rg --hidden total'), ten: checking(TEN_SEARCHES) },
    { warmUp: 50, rounds: 100 },
  );
  const [before, meanwhile] = [usual, during].map((samples) => quantile(samples, 0.99));
  return [
    {
      work: `Another agent's p99 while ten searches of ${number(FILES)} files are checked`,
      figure: `${duration(meanwhile)} (${times(meanwhile / before)})`,
      peer: `its usual p99 ${duration(before)}`,
      target: 'within 2×',
      isMet: meanwhile <= 2 * before,
    },
    {
      work: 'Check of a repeated search there, median',
      figure: duration(repeated.one),
      target: 'under 5 ms',
      isMet: repeated.one < 5,
    },
    {
      work: 'Check of the ten searches: first, and repeated',
      figure: `${duration(quantile(firsts, 0.5))}, ${duration(repeated.ten)}`,
    },
  ];
}
