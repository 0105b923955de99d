import { appendEntry } from '../../../src/main/audit/log.ts';
import { withQuery } from '../../../src/shared/api/call.ts';

/** Writes decisions straight to the log. Each takes an entry's fields, and `at` and `companyId`. */
export function append({ store, founding }, ...entries) {
  store.transaction(() => {
    for (const { at, companyId = founding.companyId, ...entry } of entries) {
      const plain = { kind: 'decision', callerId: 'agent', callerName: 'Agent', explanation: '', sensitive: false };
      appendEntry(store, companyId, { ...plain, result: 'Allowed', resource: 'ls', ...entry }, at);
    }
  });
}

export const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const resourcesOf = (entries) => entries.map(({ resource }) => resource);

export const startExport = ({ url, boardKey }, query) =>
  fetch(url + withQuery('/api/audit/export', query), { headers: { authorization: `Bearer ${boardKey}` } });
