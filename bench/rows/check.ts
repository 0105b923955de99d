import assert from 'node:assert/strict';
import { connect, startEcho } from '../support/sockets.ts';
import { duration, times } from '../support/table.ts';
import { interleaved } from '../support/timing.ts';
import { CHECK, assertAllowed, checksIn, serveShop } from '../support/workload.ts';

const TURNS = { warmUp: 3000, rounds: 5000 };
const WORK = { file: 'Audited check of a file, median', command: 'Audited check of a two-command line, median' };

export async function measure(t) {
  const gate = await serveShop(t);
  const { key } = await gate.addAgent();
  const [ask, echo] = [connect(t, gate.socket, key), connect(t, await startEcho(t), key)];

  const lines = [];
  for (const [kind, bodyOf] of Object.entries(checksIn(gate.root))) {
    const { floor, assent } = await interleaved(
      {
        floor: (round) => echo(CHECK, bodyOf(round)),
        assent: async (round) => assertAllowed(await ask(CHECK, bodyOf(round))),
      },
      TURNS,
    );
    lines.push({
      work: WORK[kind],
      figure: `${duration(assent)} (${times(assent / floor)})`,
      peer: `node:http echo ${duration(floor)}`,
      target: 'within 3×',
      isMet: assent <= 3 * floor,
    });
  }
  const { total } = await gate.board('GET', '/api/audit/chart?kind=decision');
  assert.equal(total, lines.length * (TURNS.warmUp + TURNS.rounds), 'Every check is in the audit log.');
  return lines;
}
