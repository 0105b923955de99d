import { randomUUID } from 'node:crypto';
import type { AuditFilter, ExportFormat } from '../../shared/audit.ts';
import { notFound } from '../../shared/errors.ts';
import { sessionsBeginning } from '../store/agent-sessions.ts';
import type { Store } from '../store/database.ts';
import { listProjects } from '../store/projects.ts';
import { exportStream, type RunningExport } from './export.ts';
import { queryOf } from './index/terms.ts';
import type { AuditReader } from './reader.ts';

/** Searches and exports a company's log. */
export class AuditBrowser {
  readonly #store: Store;
  readonly #reader: AuditReader;
  readonly #runningExports = new Map<string, RunningExport>();

  constructor(store: Store, reader: AuditReader) {
    this.#store = store;
    this.#reader = reader;
  }

  /** Returns JSON text, which the reader's thread has serialized. */
  page(companyId: string, { limit, before, ...filter }: AuditFilter & { limit: number; before?: number }) {
    return this.#reader.run('page', this.#query(companyId, filter), { limit, before });
  }

  chart(companyId: string, { utcOffset, ...filter }: AuditFilter & { utcOffset: number }) {
    return this.#reader.run('chart', this.#query(companyId, filter), utcOffset, Date.now());
  }

  export(companyId: string, request: AuditFilter & { format: ExportFormat; exportId?: string }, hangUp?: () => void) {
    const { format, exportId = randomUUID(), ...filter } = request;
    const options = { format, hangUp, name: `${companyId} ${exportId}`, runningExports: this.#runningExports };
    return exportStream(this.#reader, this.#query(companyId, filter), options);
  }

  runningExport(companyId: string, exportId: string): RunningExport {
    const running = this.#runningExports.get(`${companyId} ${exportId}`);
    if (!running) throw notFound();
    return running;
  }

  /** The log identifies a session by its agent and the client's own id. */
  #inLogTerms(companyId: string, { session: id, agent }: AuditFilter): AuditFilter {
    const [session, other] = id ? sessionsBeginning(this.#store, companyId, id) : [];
    if (!session || other || !session.id.startsWith(id ?? '')) return {};
    const isItsAgent = [session.agentId, session.agentName.toLowerCase(), undefined].includes(agent?.toLowerCase());
    return isItsAgent ? { session: session.clientId, agent: session.agentId } : {};
  }

  #query(companyId: string, filter: AuditFilter) {
    const wanted = filter.project?.toLowerCase();
    const named = wanted
      ? listProjects(this.#store, companyId).filter(({ name }) => name.toLowerCase() === wanted)
      : [];
    return queryOf(
      companyId,
      { ...filter, ...this.#inLogTerms(companyId, filter) },
      named.map(({ id }) => id),
    );
  }
}
