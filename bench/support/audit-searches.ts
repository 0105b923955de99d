import { withQuery } from '../../src/shared/api/call.ts';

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

/** What the audit browser asks for at each search: the first page, and the chart. */
export const searchesFor = (cast) =>
  Object.entries(filters(cast)).map(([name, filter]) => ({
    name,
    page: withQuery('/api/audit', filter),
    chart: withQuery('/api/audit/chart', filter),
  }));
