import { hash } from 'node:crypto';

/** Assent's id for one conversation of a client. Two agents may use the same id of their own. */
export const agentSessionId = (agentId: string, clientSessionId = '') =>
  hash('sha256', JSON.stringify([agentId, clientSessionId])).slice(0, 32);
