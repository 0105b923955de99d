import type { CallOutcome, StepKind } from '../../shared/session.ts';
import type { Store } from './database.ts';

/** What a timeline needs of an audit entry without reading it. */
export interface StoredStep {
  number: number;
  entryId: number;
  at: number;
  callId: string | null;
  kind: StepKind;
  /** 0 for a connection or an access of a command that was already running. */
  isCall: number;
  wasAsked: number;
  isRefused: number;
  isConfined: number;
  /** Separated by spaces. */
  hosts: string;
  outcome: CallOutcome | null;
  exitCode: number | null;
}

const SELECT = `SELECT number, entry_id AS entryId, at, call_id AS callId, kind, is_call AS isCall, was_asked AS wasAsked,
  is_refused AS isRefused, is_confined AS isConfined, hosts, outcome, exit_code AS exitCode FROM session_steps`;

/** Oldest first. */
export const stepsOf = (store: Store, session: string) =>
  store.all<StoredStep>(`${SELECT} WHERE session = ? ORDER BY number`, session);

export const latestRefusals = (store: Store, session: string, limit: number) =>
  store.all<StoredStep>(`${SELECT} WHERE session = ? AND is_refused ORDER BY number DESC LIMIT ?`, session, limit);

/** A client may give several calls one id, and then the latest is meant. */
export const findAllowedCall = (store: Store, session: string, callId: string) =>
  store.get<StoredStep>(
    `${SELECT} WHERE session = ? AND call_id = ? AND is_call AND NOT is_refused ORDER BY number DESC LIMIT 1`,
    session,
    callId,
  );

export function insertStep(store: Store, session: string, step: StoredStep) {
  const { number, entryId, at, callId, kind, isCall, wasAsked, isRefused, isConfined, hosts } = step;
  store.run(
    'INSERT INTO session_steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)',
    ...[session, number, entryId, at, callId, kind, isCall, wasAsked, isRefused, isConfined, hosts],
  );
}

export function writeOutcome(store: Store, session: string, number: number, outcome: CallOutcome, exitCode?: number) {
  const sql = 'UPDATE session_steps SET outcome = ?, exit_code = ? WHERE session = ? AND number = ?';
  store.run(sql, outcome, exitCode ?? null, session, number);
}

export function dropStepsUpTo(store: Store, session: string, number: number) {
  store.run('DELETE FROM session_steps WHERE session = ? AND number <= ?', session, number);
}

export const readCursor = (store: Store) =>
  store.get<{ id: number }>('SELECT entry_id AS id FROM session_cursor')?.id ?? 0;

export function writeCursor(store: Store, entryId: number) {
  store.run('UPDATE session_cursor SET entry_id = ?', entryId);
}
