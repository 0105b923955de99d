import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from '../src/main/api/serve.ts';
import { issueKey } from '../src/main/identity/keys.ts';
import { auditPath } from '../src/shared/audit.ts';
import { fillAudit } from './support/fill-audit.ts';

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

/** A search that finds little is the slow kind: it has to look at the whole log. */
const filters = ({ agents, projects }) => ({
  'no filter': {},
  denials: { result: 'Denied' },
  'sensitive actions': { sensitive: 'true' },
  'permission changes': { kind: 'change' },
  'one day, long ago': { from: daysAgo(81), to: daysAgo(80) },
  'five filters': {
    agent: agents[3].id,
    project: projects[3].id,
    type: 'NetworkAccess',
    result: 'Denied',
    reason: 'timeout',
  },
  'common filters that never meet': { result: 'Denied', reason: 'policy' },
  'a letter in every entry': { q: 'e' },
  'a command': { q: 'git push --force' },
  'part of a path': { q: 'kout/schema.t' },
  'one Chinese character': { q: '票' },
  'two Chinese characters': { q: '退款' },
  'a word in no entry': { q: 'kubernetes' },
  'a rare part of a hash': { q: 'abcde' },
  'a word made of common parts': { q: '/home/dev/home/dev' },
  'common words that never meet': { q: 'read bash' },
  'many letters, then one in no entry': { q: 'e a t o s r i / . 0 1 2 §' },
  'many letters that seldom meet': { q: 'e a t o s r i / . 0 1 2 3 4 5 6 7 8 9' },
  'search, filters and time': {
    q: '订单 commit',
    agent: agents[2].id,
    project: projects[1].id,
    from: daysAgo(60),
    to: daysAgo(30),
  },
});

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

async function measure(folder, cast, repeats) {
  const { gate, url } = await serve({ folder, port: 0 });
  const { key } = issueKey(gate.store, { userId: gate.founding.userId }, 'Benchmark');
  async function time(route, filter, count = repeats) {
    const times = [];
    let body;
    while (times.length < count) {
      const start = performance.now();
      const reply = await fetch(url + auditPath(route, filter), { headers: { authorization: `Bearer ${key}` } });
      body = await reply.json();
      times.push(performance.now() - start);
      if (!reply.ok) throw new Error(`${route}: ${JSON.stringify(body)}`);
    }
    return { body, medianMs: median(times), slowestMs: Math.max(...times) };
  }

  try {
    await time('/api/settings', {}, 1);
    const coldMs = (await time('/api/audit', {}, 1)).medianMs;
    const queries = [];
    for (const [name, filter] of Object.entries(filters(cast))) {
      const { medianMs, slowestMs } = await time('/api/audit', filter);
      const chart = await time('/api/audit/chart', filter);
      queries.push({ name, matches: chart.body.total, medianMs, slowestMs, chartMs: chart.medianMs });
    }
    const { bytes } = gate.store.get('SELECT total(length(bytes)) AS bytes FROM audit_segment_parts');
    return {
      coldMs,
      offersMs: (await time('/api/audit/offers', {})).medianMs,
      indexBytes: bytes,
      databaseBytes: statSync(gate.folder.database).size,
      queries,
    };
  } finally {
    await gate.close();
  }
}

/**
 * Times the first page of 100 entries, and the chart, over HTTP. `coldMs` is the first read after a start, which
 * also starts the reader's thread. Nothing is cached between reads but what SQLite and the system keep.
 */
export async function benchAuditSearch({ rows = 1_000_000, repeats = 7 } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'assent-bench-'));
  try {
    return { rows, ...(await measure(folder, await fillAudit(folder, rows), repeats)) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

if (import.meta.main) {
  const rounded = (_, value) => (typeof value === 'number' ? Math.round(value * 10) / 10 : value);
  const result = await benchAuditSearch({ rows: Number(process.argv[2] ?? 1_000_000) });
  const { queries, ...rest } = JSON.parse(JSON.stringify(result, rounded));
  console.table(queries);
  console.log(rest);
}
