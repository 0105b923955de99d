import type { AuthStatus, JoinRequest } from '../../shared/team.ts';
import { useLive } from '../gate/use-live.ts';

/** Undefined until it is known. */
export function useIsTeam() {
  const { data, error } = useLive<AuthStatus>('/api/auth', ['settings']);
  return error ? false : data && data.mode === 'authenticated';
}

export const useJoinRequests = () =>
  useLive<{ requests: JoinRequest[] }>('/api/join-requests', ['access']).data?.requests ?? [];
