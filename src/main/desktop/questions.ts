import type { Agent } from '../../shared/agent.ts';
import { API } from '../../shared/api/index.ts';
import type { Approval } from '../../shared/approval.ts';
import type { Topic } from '../../shared/events.ts';
import type { Desktop } from './context.ts';

/** Gathers a burst into one update, and lets the dialog appear before the slower calls to the system are made. */
const GATHER_MS = 100;
const TOPICS: Topic[] = ['approvals', 'access', 'settings', 'agents'];

export interface Questions {
  approvals: Approval[];
  missed: Approval[];
}

/** The agents of all the companies of the desktop's person. */
export async function allAgents(desktop: Desktop): Promise<Agent[]> {
  const { companies } = await desktop.call(API.companies.list);
  const lists = await Promise.allSettled(companies.map(({ id }) => desktop.call(API.agents.list, { companyId: id })));
  return lists.flatMap((list) => (list.status === 'fulfilled' ? list.value.beings : []));
}

/** Calls `show` with the questions and agents that the desktop's person may see: soon, and after every change. */
export function followQuestions(desktop: Desktop, show: (questions: Questions, agents: Agent[]) => void) {
  let timer: NodeJS.Timeout | undefined;
  function refreshSoon() {
    timer ??= setTimeout(() => {
      timer = undefined;
      Promise.all([desktop.call(API.approvals.list), allAgents(desktop)])
        .then(([questions, agents]) => show(questions, agents))
        .catch(console.error);
    }, GATHER_MS);
  }
  refreshSoon();
  const stop = desktop.gate.events.subscribe(({ topic }) => TOPICS.includes(topic) && refreshSoon());
  desktop.gate.onClose(() => {
    stop();
    clearTimeout(timer);
  });
}
