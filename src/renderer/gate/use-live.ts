import { useEffect, useRef, useState } from 'react';
import type { Topic } from '../../shared/events.ts';
import { errorText } from '../ui/messages.ts';
import { api, onLiveEvent, useConnection } from './connection.ts';

/** Busy agents write the log far faster than anyone reads it. */
const AUDIT_REST_MS = 400;

export interface Live<Data> {
  /** Stays in place while a newer one loads. */
  data?: Data;
  error?: string;
  /** How many reloads had been asked for when `data` was fetched. */
  reloaded: number;
  /** Returns what `reloaded` will be once the new data is there. */
  reload: () => number;
}

/** Fetches a route, and again whenever one of the topics changes. */
export function useLive<Data>(path: string | undefined, topics: Topic[]): Live<Data> {
  const [state, setState] = useState<Omit<Live<Data>, 'reload'>>({ reloaded: 0 });
  const asked = useRef(0);
  const [reloads, setReloads] = useState(0);
  const { companyId, epoch } = useConnection();
  const topicList = topics.join();

  useEffect(() => {
    if (path === undefined) return;
    let [isCurrent, isLoading, isStale, hasFailed] = [true, false, false, false];
    let rest: number | undefined;
    async function load(from: string) {
      isStale = isLoading;
      if (isLoading) return;
      isLoading = true;
      const next = await api<Data>('GET', from).then(
        (data) => ({ data, error: undefined }),
        (error: unknown) => ({ error: errorText(error) }),
      );
      isLoading = false;
      hasFailed = next.error !== undefined;
      if (!isCurrent) return;
      setState((before) => ({ ...before, ...next, reloaded: reloads }));
      if (isStale) void load(from);
    }
    void load(path);
    const stop = onLiveEvent(({ topic }) => {
      if (!topicList.split(',').includes(topic)) return;
      if (topic !== 'audit') return void load(path);
      rest ??= window.setTimeout(() => {
        rest = undefined;
        // A refused call is itself audited, and would fetch again for ever.
        if (!hasFailed) void load(path);
      }, AUDIT_REST_MS);
    });
    return () => {
      isCurrent = false;
      clearTimeout(rest);
      stop();
    };
  }, [path, topicList, companyId, epoch, reloads]);

  function reload() {
    setReloads(++asked.current);
    return asked.current;
  }
  return { ...state, reload };
}
