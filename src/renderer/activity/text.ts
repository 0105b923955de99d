import type { Approval, RequestQuestion } from '../../shared/approval.ts';
import type { AgentSession } from '../../shared/session.ts';

const MORE_THAN_A_ROW = 300;

export const firstLine = (text: string) => text.slice(0, MORE_THAN_A_ROW).replaceAll('\n', ' ⏎ ');

/** The session's oldest waiting question, among those that this person may answer. */
export const questionOf = ({ agent, clientSessionId = '' }: AgentSession, questions: Approval[]) =>
  questions.find(
    (each): each is Approval & RequestQuestion =>
      each.kind === 'request' && each.agent.id === agent.id && (each.sessionId ?? '') === clientSessionId,
  );

export function clockTime(timestamp: string, language: string): string {
  const date = new Date(timestamp);
  const day = date.toDateString() === new Date().toDateString() ? {} : ({ month: 'short', day: 'numeric' } as const);
  return date.toLocaleString(language, { ...day, hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
}
