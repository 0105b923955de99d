import { useEffect, useState } from 'react';
import { api, onLiveEvent } from '../gate/connection.ts';
import { TYPING_PAUSE_MS } from '../ui/keyboard.ts';
import { errorText } from '../ui/messages.ts';

export interface DryRun<Reply> {
  /** Stays in place while a newer one loads. */
  reply?: Reply;
  error?: string;
  /** Whether the reply or the error is for the body as it now stands. */
  isCurrent: boolean;
}

/** Posts to a route that changes nothing, whenever the typing pauses or what the gate decides by has changed. */
export function useDryRun<Reply>(path: string, body: object | undefined): DryRun<Reply> {
  const [state, setState] = useState<{ json?: string; reply?: Reply; error?: string }>({});
  const [changes, setChanges] = useState(0);
  const json = body && JSON.stringify(body);

  useEffect(
    () => onLiveEvent(({ topic }) => topic !== 'audit' && topic !== 'approvals' && setChanges((count) => count + 1)),
    [],
  );
  useEffect(() => {
    if (json === undefined) return;
    let isWanted = true;
    const timer = setTimeout(() => {
      api<Reply>('POST', path, JSON.parse(json)).then(
        (reply) => isWanted && setState({ json, reply }),
        (error: unknown) => isWanted && setState({ json, error: errorText(error) }),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [path, json, changes]);

  return json === undefined ? { isCurrent: false } : { ...state, isCurrent: state.json === json };
}
