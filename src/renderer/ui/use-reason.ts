import type { Reason } from '../../shared/decision.ts';
import { useWords } from './words.ts';

export function useReason() {
  const words = useWords();
  return (reason: Reason) => words(`reason.${reason}`);
}
