import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { unindexedSegments } from '../../src/main/audit/index/stored-segments.ts';
import { appendEntry } from '../../src/main/audit/log.ts';
import { sampleEntries } from './sample-entries.ts';

const DAY_MS = 86_400_000;
const ROWS_A_TRANSACTION = 10_000;
const SAMPLE_AGENTS = ['Claude Code', 'Codex', 'Gemini CLI', '夜间构建'];
const SAMPLE_PROJECTS = ['shop', 'billing-api', 'docs-site', '数据平台'];

const idOf = (name) => hash('md5', name);

/**
 * Adds `count` entries to an open gate's log, spread over the last `days` by the gate's own write path, and
 * indexes them. Agents are `{ id, name }` and projects `{ id, root }`; left out, they are made up.
 */
export async function fillLog(gate, count, { days = 90, ...cast } = {}) {
  const {
    agents = SAMPLE_AGENTS.map((name) => ({ id: idOf(name), name })),
    projects = SAMPLE_PROJECTS.map((name) => ({ id: idOf(name), root: `/home/dev/${name}` })),
  } = cast;
  const entries = sampleEntries(agents, projects);
  const now = Date.now();
  // Busy and quiet hours, though always forwards.
  const timeOf = (row) => {
    const day = (1 - (row + 1) / count) * days;
    return Math.floor(now - (day + Math.sin(day * 2 * Math.PI) / 7) * DAY_MS);
  };
  for (let row = 0; row < count;) {
    const end = Math.min(count, row + ROWS_A_TRANSACTION);
    gate.store.transaction(() => {
      for (; row < end; row++) appendEntry(gate.store, gate.founding.companyId, entries.next().value, timeOf(row));
    });
    await nextTurn();
  }
  for (const number of unindexedSegments(gate.store)) await gate.auditReader.run('indexSegment', number);
  return { agents, projects };
}
