import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { command, scratchFolder } from '../../test/support/gate.ts';
import { connect } from '../support/sockets.ts';
import { duration, number } from '../support/table.ts';
import { interleaved } from '../support/timing.ts';
import { CHECK, LARGE_FILES, assertAllowed, largeRepositoryFiles, serveShop } from '../support/workload.ts';

export async function measure(t) {
  const gate = await serveShop(t);
  const cwd = scratchFolder({ '.git/HEAD': '', ...largeRepositoryFiles() });
  t.after(() => rmSync(cwd, { recursive: true }));
  await gate.addProject({ name: 'large', root: cwd });
  const ask = connect(t, gate.socket, (await gate.addAgent({ isCurator: false })).key);
  const checking = (line) => async () => assertAllowed(await ask(CHECK, JSON.stringify({ ...command(line), cwd })));
  const { rg, grep, search } = await interleaved(
    {
      rg: checking('rg -n total'),
      grep: checking('grep -rn total .'),
      search: () => spawnSync('grep', ['-rn', 'total', '.'], { cwd }),
    },
    { warmUp: 1, rounds: 7 },
  );
  return [
    {
      work: `Check of a content search over ${number(LARGE_FILES)} files`,
      figure: `rg ${duration(rg)}, grep -r ${duration(grep)}`,
      peer: `running that grep ${duration(search)}`,
    },
  ];
}
