import { API } from '../../shared/api/index.ts';
import type { Approval } from '../../shared/approval.ts';
import type { Topic } from '../../shared/events.ts';
import type { Desktop } from './context.ts';

/** Gathers a burst into one update, and lets the dialog appear before the slower calls to the system are made. */
const GATHER_MS = 100;
const TOPICS: Topic[] = ['approvals', 'access', 'settings'];

export interface Questions {
  approvals: Approval[];
  missed: Approval[];
}

/** Calls `show` with the questions that the desktop's person may see: soon, and after every change. */
export function followQuestions(desktop: Desktop, show: (questions: Questions) => void) {
  let timer: NodeJS.Timeout | undefined;
  function refreshSoon() {
    timer ??= setTimeout(() => {
      timer = undefined;
      desktop.call(API.approvals.list).then(show).catch(console.error);
    }, GATHER_MS);
  }
  refreshSoon();
  const stop = desktop.gate.events.subscribe(({ topic }) => TOPICS.includes(topic) && refreshSoon());
  desktop.gate.onClose(() => {
    stop();
    clearTimeout(timer);
  });
}
