import { useState } from 'react';
import { errorText } from './messages.ts';

/** Runs an action whose error is shown in place, as in a form. Elsewhere `attempt` is simpler. */
export function useAction<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>) {
  const [state, setState] = useState<{ isPending: boolean; error?: string }>({ isPending: false });
  function run(...args: Args) {
    setState({ isPending: true });
    action(...args).then(
      () => setState({ isPending: false }),
      (error: unknown) => setState({ isPending: false, error: errorText(error) }),
    );
  }
  return { ...state, run };
}
