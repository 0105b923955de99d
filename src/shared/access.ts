/** The ways in which authorization refuses. */
export const REFUSAL_REASONS = ['unauthenticated', 'wrong_actor', 'other_company'] as const;
export type RefusalReason = (typeof REFUSAL_REASONS)[number];

export interface Refusal {
  reason: RefusalReason;
  detail: string;
}

export interface BoardActor {
  kind: 'board';
  userId: string;
  name: string;
  /** Absent for the app's own window, which needs no credential. */
  keyId?: string;
}

export interface AgentActor {
  kind: 'agent';
  agentId: string;
  name: string;
  companyId: string;
  isCurator: boolean;
  keyId: string;
  responsibleUserId: string;
  runId?: string;
}

export type Actor = BoardActor | AgentActor;

/** What a route does, and so who may call it. */
export type Action =
  | 'anyone'
  | 'agent:ask'
  | 'company:read'
  | 'audit:read'
  | 'approvals:answer'
  | 'rules:manage'
  | 'agents:manage'
  | 'projects:manage'
  | 'own-keys:manage'
  | 'instance:manage';
