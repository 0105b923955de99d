import i18next from 'i18next';
import type { Reason } from '../../shared/decision.ts';
import { useWords } from './words.ts';

/** Names a reason. A refusal with no words of its own reads "Not authorized". */
export function useReason() {
  const words = useWords();
  return (reason: Reason) => {
    const key = `reason.${reason}` as Parameters<typeof words>[0];
    return words(i18next.exists(key, { ns: 'words' }) ? key : 'reason.refused');
  };
}
