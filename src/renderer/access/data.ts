import type { Action, Me, Member } from '../../shared/access.ts';
import type { AgentKey } from '../../shared/agent.ts';
import { API } from '../../shared/api/index.ts';
import { useConnection } from '../gate/connection.ts';
import { useLive } from '../gate/queries.ts';
import type { Option } from '../ui/fields.tsx';
import { useName } from '../ui/use-name.ts';

export const useMe = () => useLive(API.users.me, ['access']);
export const useMembers = () => useLive(API.members.list, ['access', 'agents']);
export const useTasks = () => useLive(API.tasks.list, ['access', 'agents']);

/** The company on screen. */
export function useCompany(me: Me | undefined) {
  const companyId = useConnection((connection) => connection.companyId);
  return me?.companies.find(({ id }) => id === (companyId ?? id));
}

/** Used only to hide controls; the gate still checks every call. */
export const useMay = (action: Action) => useCompany(useMe().data)?.actions.includes(action) ?? false;

/** Whether the person may not do this. It is false until that is known, so that controls do not flicker for those who may. */
export const useIsBarred = (action: Action) => useCompany(useMe().data)?.actions.includes(action) === false;

/** The company's people or agents, by their own ids. */
export function usePrincipals(kind: Member['kind']): Option<string>[] {
  const [members, shown] = [useMembers().data?.members ?? [], useName()];
  return members
    .filter((member) => member.kind === kind)
    .map(({ principalId, name }) => ({ id: principalId, label: shown(name) }));
}

export const labelOf = (options: Option<string>[], id: string | null) =>
  options.find((option) => option.id === id)?.label;

/** The value of a Select's "none" option. */
export const NONE = 'none';
export const unlessNone = (id: string) => (id === NONE ? null : id);

/** Whether the person may revoke an agent's key: any key if they manage agents, else one that they answer for. */
export function useMayRevoke() {
  const [ownId, managesAgents, hasOwnAgents] = [
    useMe().data?.user.id,
    useMay('agents:manage'),
    useMay('own-agents:invite'),
  ];
  return ({ responsibleUserId }: AgentKey) => managesAgents || (hasOwnAgents && responsibleUserId === ownId);
}
