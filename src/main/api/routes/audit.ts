import { randomUUID } from 'node:crypto';
import { API } from '../../../shared/api/index.ts';
import type { AuditFilter, ExportFormat } from '../../../shared/audit.ts';
import { notFound } from '../../../shared/errors.ts';
import { exportStream, runningExports } from '../../audit/export.ts';
import { queryOf } from '../../audit/index/terms.ts';
import { readerOf } from '../../audit/reader.ts';
import type { Gate } from '../../gate/gate.ts';
import { dismissOffer, ruleOffers } from '../../rules/offers.ts';
import { listProjects } from '../../store/projects.ts';
import { route } from '../route.ts';

const MEDIA_TYPES: Record<ExportFormat, string> = { jsonl: 'application/x-ndjson', csv: 'text/csv; charset=utf-8' };

const responseOf = (body: string | ReadableStream<Uint8Array>, type: string) =>
  new Response(body, {
    headers: { 'content-type': type, 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' },
  });

function queryFor(gate: Gate, companyId: string, filter: AuditFilter) {
  const wanted = filter.project?.toLowerCase();
  const named = wanted ? listProjects(gate.store, companyId).filter(({ name }) => name.toLowerCase() === wanted) : [];
  return queryOf(
    companyId,
    filter,
    named.map(({ id }) => id),
  );
}

const exportName = (companyId: string, id: string) => `${companyId} ${id}`;

function runningExport(companyId: string, id: string) {
  const running = runningExports.get(exportName(companyId, id));
  if (!running) throw notFound();
  return running;
}

export const AUDIT_ROUTES = [
  route(API.audit.list, {
    async handle({ gate, companyId, query: { limit, before, ...filter } }) {
      const json = await readerOf(gate).run('page', queryFor(gate, companyId, filter), { limit, before });
      return responseOf(json, 'application/json');
    },
  }),
  route(API.audit.chart, {
    handle: ({ gate, companyId, query }) =>
      readerOf(gate).run('chart', queryFor(gate, companyId, query), query.utcOffset, Date.now()),
  }),
  route(API.audit.export, {
    async handle({ gate, companyId, incoming, query: { format, exportId = randomUUID(), ...filter } }) {
      const query = queryFor(gate, companyId, filter);
      const stream = await exportStream(readerOf(gate), query, {
        format,
        name: exportName(companyId, exportId),
        hangUp: incoming && (() => incoming.socket.destroy()),
      });
      return responseOf(stream, MEDIA_TYPES[format]);
    },
  }),
  route(API.audit.exportProgress, {
    handle({ companyId, params }) {
      const { written, total } = runningExport(companyId, params.exportId);
      return { written, total };
    },
  }),
  route(API.audit.cancelExport, {
    handle: ({ companyId, params }) => runningExport(companyId, params.exportId).cancel(),
  }),
  route(API.audit.offers, {
    handle: async ({ gate, companyId }) => ({ offers: await ruleOffers(gate, companyId) }),
  }),
  route(API.audit.dismissOffer, {
    changes: [],
    handle: ({ gate, companyId, body }) => dismissOffer(gate, companyId, body),
  }),
];
