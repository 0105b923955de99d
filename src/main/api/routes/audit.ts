import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  AuditChart,
  AuditFilter,
  AuditPage,
  ExportFormat,
  ExportProgress,
  OfferedScope,
  RuleOffer,
} from '../../../shared/audit.ts';
import { notFound } from '../../../shared/errors.ts';
import { Id } from '../../../shared/permission.ts';
import { exportStream, runningExports } from '../../audit/export.ts';
import { queryOf } from '../../audit/index/terms.ts';
import { readerOf } from '../../audit/reader.ts';
import type { Gate } from '../../gate/gate.ts';
import { dismissOffer, ruleOffers } from '../../rules/offers.ts';
import { listProjects } from '../../store/projects.ts';
import { route } from '../route.ts';

const MEDIA_TYPES: Record<ExportFormat, string> = { jsonl: 'application/x-ndjson', csv: 'text/csv; charset=utf-8' };
const MINUTES_A_DAY = 24 * 60;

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
  route({
    method: 'GET',
    path: '/api/audit',
    action: 'audit:read',
    summary: 'Read the audit log',
    query: AuditFilter.extend({
      limit: z.coerce.number().int().min(1).max(10_000).default(100),
      before: z.coerce.number().int().min(1).optional(),
    }),
    reply: AuditPage,
    async handle({ gate, companyId, query: { limit, before, ...filter } }) {
      const json = await readerOf(gate).run('page', queryFor(gate, companyId, filter), { limit, before });
      return responseOf(json, 'application/json');
    },
  }),
  route({
    method: 'GET',
    path: '/api/audit/chart',
    action: 'audit:read',
    summary: 'Count audit entries over time',
    query: AuditFilter.extend({ utcOffset: z.coerce.number().int().min(-MINUTES_A_DAY).max(MINUTES_A_DAY).default(0) }),
    reply: AuditChart,
    handle: ({ gate, companyId, query }) =>
      readerOf(gate).run('chart', queryFor(gate, companyId, query), query.utcOffset, Date.now()),
  }),
  route({
    method: 'GET',
    path: '/api/audit/export',
    action: 'audit:read',
    summary: 'Export the audit log',
    query: AuditFilter.extend({ format: ExportFormat.default('jsonl'), exportId: Id.optional() }),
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
  route({
    method: 'GET',
    path: '/api/audit/exports/:exportId',
    action: 'audit:read',
    summary: 'See how far an export has come',
    reply: ExportProgress,
    handle({ companyId, params }) {
      const { written, total } = runningExport(companyId, params.exportId);
      return { written, total };
    },
  }),
  route({
    method: 'DELETE',
    path: '/api/audit/exports/:exportId',
    action: 'audit:read',
    summary: 'Cancel an export',
    handle: ({ companyId, params }) => runningExport(companyId, params.exportId).cancel(),
  }),
  route({
    method: 'GET',
    path: '/api/audit/offers',
    action: 'audit:read',
    summary: 'List what is allowed by hand often enough to be a rule',
    reply: z.object({ offers: z.array(RuleOffer) }),
    handle: async ({ gate, companyId }) => ({ offers: await ruleOffers(gate, companyId) }),
  }),
  route({
    method: 'POST',
    path: '/api/audit/offers/dismiss',
    action: 'rules:manage',
    summary: 'Dismiss a suggested rule',
    body: OfferedScope,
    changes: [],
    handle: ({ gate, companyId, body }) => dismissOffer(gate, companyId, body),
  }),
];
