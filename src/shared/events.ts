/** The WebSocket that carries live events. */
export const EVENTS_PATH = '/api/events';

export type Topic =
  | 'approvals'
  | 'remembered'
  | 'rules'
  | 'policy'
  | 'audit'
  | 'agents'
  | 'keys'
  | 'clients'
  | 'projects'
  | 'tool-permissions'
  | 'access'
  | 'settings';

/** Says only that something changed. Listeners fetch it, and so see no more than they may. */
export interface LiveEvent {
  topic: Topic;
  /** Absent where the whole instance is concerned. */
  companyId?: string;
}
