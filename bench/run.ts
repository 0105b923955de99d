// Usage: npm run bench [-- NAME…]
import { cpus, loadavg, totalmem } from 'node:os';
import { tableOf } from './support/table.ts';

// Each is a module in rows/, whose `measure` returns lines of the table.
const ROWS = [
  'rules',
  'check',
  'audit',
  'hook',
  'scan',
  'history',
  'sandbox',
  'checkpoints',
  'checkpoints-large',
  'dialog',
  'idle',
  'memory',
];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : ROWS;
const unknown = chosen.filter((name) => !ROWS.includes(name));
if (unknown.length > 0) {
  console.error(`There is no row named ${unknown.join(' or ')}. Choose from: ${ROWS.join(', ')}.`);
  process.exit(2);
}

const cleanups = [];
async function cleanUp() {
  while (cleanups.length > 0) await cleanups.pop()();
}
// Scratch folders are removed on exit, which a signal would skip.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => cleanUp().finally(() => process.exit(1)));

const loadBefore = loadavg()[0];
const lines = [];
for (const name of chosen) {
  console.log(`Measuring ${name}, at ${Math.round(process.uptime())} s`);
  try {
    const { measure } = await import(`./rows/${name}.ts`);
    const measured = await measure({ after: (cleanup) => cleanups.push(cleanup) });
    for (const { work, figure } of measured) console.log(`  ${work}: ${figure}`);
    lines.push(...measured);
  } catch (error) {
    console.error(error);
    lines.push({ work: name, figure: 'could not be measured', isMet: false });
    process.exitCode = 1;
  } finally {
    await cleanUp();
  }
}

const machine = `${cpus().length} × ${cpus()[0].model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GB, ${process.platform}`;
console.log(
  `\n${machine}, Node ${process.versions.node}. Load before the run ${loadBefore.toFixed(1)}; ` +
    `it took ${Math.round(process.uptime())} s.\n\n${tableOf(lines)}`,
);
