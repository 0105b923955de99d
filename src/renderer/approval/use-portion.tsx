import { useState } from 'react';
import { useMessages } from './messages.ts';

/** Draws a huge request a portion at a time, so that the buttons appear at once and all of it can still be read. */
export function usePortion(total: number, first: number, step = first) {
  const t = useMessages();
  const [shown, setShown] = useState(first);
  const more = shown < total && (
    <button type="button" className="approval-more" onClick={() => setShown(Math.max(shown * 4, step))}>
      {t('showMore')}
    </button>
  );
  return { shown, more };
}
