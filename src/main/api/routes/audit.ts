import { API } from '../../../shared/api/index.ts';
import type { ExportFormat } from '../../../shared/audit.ts';
import type { FactSource } from '../../access/machines.ts';
import type { AuditBrowser } from '../../audit/browser.ts';
import type { AuditReader } from '../../audit/reader.ts';
import { dismissOffer, ruleOffers } from '../../rules/offers.ts';
import { route } from '../route.ts';

const MEDIA_TYPES: Record<ExportFormat, string> = { jsonl: 'application/x-ndjson', csv: 'text/csv; charset=utf-8' };

const responseOf = (body: string | ReadableStream<Uint8Array>, type: string) =>
  new Response(body, {
    headers: { 'content-type': type, 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' },
  });

export const auditRoutes = (source: FactSource, now: () => number, log: AuditBrowser, reader: AuditReader) => [
  route(API.audit.list, {
    handle: async ({ companyId, query }) => responseOf(await log.page(companyId, query), 'application/json'),
  }),
  route(API.audit.chart, { handle: ({ companyId, query }) => log.chart(companyId, query) }),
  route(API.audit.export, {
    async handle({ companyId, incoming, query }) {
      const stream = await log.export(companyId, query, incoming && (() => incoming.socket.destroy()));
      return responseOf(stream, MEDIA_TYPES[query.format]);
    },
  }),
  route(API.audit.exportProgress, {
    handle({ companyId, params }) {
      const { written, total } = log.runningExport(companyId, params.exportId);
      return { written, total };
    },
  }),
  route(API.audit.cancelExport, {
    handle: ({ companyId, params }) => log.runningExport(companyId, params.exportId).cancel(),
  }),
  route(API.audit.offers, {
    handle: async ({ companyId }) => ({ offers: await ruleOffers(source, reader, companyId, now()) }),
  }),
  route(API.audit.dismissOffer, {
    changes: [],
    handle: ({ companyId, body }) => dismissOffer(source, companyId, body),
  }),
];
