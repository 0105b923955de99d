import { API } from '../../shared/api/index.ts';
import { useLive } from '../gate/queries.ts';

/** Undefined until it is known. */
export function useIsTeam() {
  const { data, error } = useLive(API.auth.status, ['settings']);
  return error ? false : data && data.mode === 'authenticated';
}

export const useJoinRequests = () => useLive(API.invitations.joinRequests, ['access']).data?.requests ?? [];
