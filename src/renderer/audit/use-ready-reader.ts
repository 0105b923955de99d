import { useEffect } from 'react';
import { API } from '../../shared/api/index.ts';
import { useMay } from '../access/data.ts';
import { api } from '../gate/connection.ts';

/** Starts the audit worker early, since it is slow to start and stops when idle. */
export function useReadyReader() {
  const mayRead = useMay('audit:read');
  useEffect(() => {
    if (!mayRead) return;
    // The log's own screen reports a failure.
    const wake = () => void api(API.audit.list, { query: { limit: 1 } }).catch(() => {});
    wake();
    window.addEventListener('focus', wake);
    return () => window.removeEventListener('focus', wake);
  }, [mayRead]);
}
