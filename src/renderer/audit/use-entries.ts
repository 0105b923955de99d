import { useRef, useState } from 'react';
import { callTo } from '../../shared/api/call.ts';
import { API } from '../../shared/api/index.ts';
import type { AuditPage } from '../../shared/audit.ts';
import { api } from '../gate/connection.ts';
import { useLive } from '../gate/queries.ts';
import { attempt } from '../ui/index.ts';
import type { Filters } from './use-filters.ts';

/** The newest entries. Updates pause while the person reads them, and older pages are appended. */
export function useEntries(query: Filters['query']) {
  const { path } = callTo(API.audit.list, { query });
  const live = useLive(API.audit.list, ['audit'], { query });
  const [kept, setKept] = useState<AuditPage & { path: string }>();
  if (kept && kept.path !== path) setKept(undefined);
  const page = kept ?? live.data;
  const isLoadingOlder = useRef(false);

  const hold = () => setKept((before) => before ?? (page && { ...page, path }));

  function loadOlder() {
    const before = page?.next;
    if (before === undefined || isLoadingOlder.current) return;
    isLoadingOlder.current = true;
    hold();
    attempt(async () => {
      const older = await api(API.audit.list, { query: { ...query, before } }).finally(
        () => (isLoadingOlder.current = false),
      );
      setKept((now) =>
        now?.path === path && now.next === before
          ? { path, entries: [...now.entries, ...older.entries], next: older.next }
          : now,
      );
    });
  }

  const newestId = (from?: AuditPage) => from?.entries[0]?.id ?? 0;
  return {
    path,
    live: { ...live, data: page },
    hasNewer: newestId(live.data) > newestId(page),
    hold,
    release: () => setKept(undefined),
    loadOlder,
  };
}
