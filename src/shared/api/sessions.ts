import { z } from 'zod';
import { Timestamp } from '../permission.ts';
import { Activity, AgentSession, SessionDetail, TimelineQuery } from '../session.ts';
import { contracts } from './contract.ts';

// Who may see or stop a session depends on the session, so the handlers check that.
const action = 'company:read';

export const sessions = contracts('sessions', {
  list: {
    method: 'GET',
    path: '/api/agent-sessions',
    action,
    query: z.object({
      limit: z.coerce.number().int().min(1).max(10_000).default(100),
      /** Left out, midnight on the gate's machine. */
      dayStart: Timestamp.optional(),
    }),
    reply: Activity,
  },
  show: { method: 'GET', path: '/api/agent-sessions/:id', action, query: TimelineQuery, reply: SessionDetail },
  stop: { method: 'POST', path: '/api/agent-sessions/:id/stop', action, reply: AgentSession },
  resume: { method: 'POST', path: '/api/agent-sessions/:id/resume', action, reply: AgentSession },
});
