// What the holder of a one-time link can do with it.
import { API } from '../../../../shared/api/index.ts';
import { AssentError } from '../../../../shared/errors.ts';
import { accountsOf } from '../../../identity/accounts/index.ts';
import { issueKey } from '../../../identity/keys.ts';
import { findAccount, replaceAccount } from '../../../store/accounts.ts';
import { insertAgent } from '../../../store/agents.ts';
import { findCompany } from '../../../store/companies.ts';
import type { Store } from '../../../store/database.ts';
import { deleteLink, type Link } from '../../../store/links.ts';
import { deleteGrant, insertMember, listGrants, membershipsOf, updateMember } from '../../../store/members.ts';
import { findUser, insertUser, updateUser } from '../../../store/users.ts';
import { route } from '../../route.ts';
import { limited, makerMay, openLink, type OpenCall } from './links.ts';
import { announce, note, provePassword, startSession } from './sessions.ts';

const HAS_ACCOUNT = 'That email has an account here already. Give its password to join with it.';

/** The link is read again, since another call may have used it while this one waited. */
function useUp<Result>({ gate }: OpenCall, code: string, use: (link: Link) => Result): Result {
  const result = gate.store.transaction(() => {
    const link = openLink(gate, code);
    deleteLink(gate.store, link);
    return use(link);
  });
  announce(gate, 'access', 'agents');
  return result;
}

function askToJoin(store: Store, { companyId, role }: Link, userId: string) {
  const earlier = membershipsOf(store, userId).find((member) => member.companyId === companyId);
  if (!earlier) return void insertMember(store, companyId, { userId }, role, 'pending');
  if (earlier.status !== 'archived') throw new AssentError('conflict', 'You are in this company already. Sign in.');
  // Whoever lets them in sees only the role.
  for (const grant of listGrants(store, companyId)) if (grant.memberId === earlier.id) deleteGrant(store, grant);
  updateMember(store, { ...earlier, role, status: 'pending' });
}

export const JOINING_ROUTES = [
  route(API.auth.previewLink, {
    async handle(call) {
      const { store } = call.gate;
      const { kind, companyId, userId } = await limited(call, undefined, () => openLink(call.gate, call.body.code));
      if (kind !== 'account') return { kind, company: findCompany(store, companyId)?.name };
      return { kind, name: findUser(store, userId)?.name, email: findAccount(store, 'userId', userId)?.email };
    },
  }),
  route(API.auth.claimAccount, {
    async handle(call) {
      const { store } = call.gate;
      const { code, name, email, password } = call.body;
      await limited(call, undefined, () => openLink(call.gate, code, 'account'));
      const passwordHash = await (await accountsOf(store)).hashPassword(password);
      useUp(call, code, ({ userId }) => {
        const user = findUser(store, userId);
        if (user) updateUser(store, { ...user, name });
        replaceAccount(store, { userId, email, passwordHash });
        note(call, userId, 'Set their email and password');
      });
      return startSession(call, email, password);
    },
  }),
  route(API.auth.join, {
    async handle(call) {
      const { store } = call.gate;
      const { code, name, email, password } = call.body;
      await limited(call, undefined, () => openLink(call.gate, code, 'person'));
      const account = findAccount(store, 'email', email);
      if (account) await provePassword(call, account, password, HAS_ACCOUNT);
      const passwordHash = account?.passwordHash ?? (await (await accountsOf(store)).hashPassword(password));
      useUp(call, code, (link) => {
        const userId = account?.userId ?? insertUser(store, name).id;
        if (!account) replaceAccount(store, { userId, email, passwordHash });
        askToJoin(store, link, userId);
        note(call, userId, 'Ask to join', link.companyId);
      });
      return startSession(call, email, password);
    },
  }),
  route(API.auth.enrol, {
    async handle(call) {
      const { gate } = call;
      const { code, ...described } = call.body;
      await limited(call, undefined, () => openLink(gate, code, 'agent'));
      return useUp(call, code, (link) => {
        const { companyId, userId: responsibleUserId } = link;
        const isPending = !makerMay(gate, link, 'agents:manage');
        const agent = { ...described, companyId, responsibleUserId, isCurator: true };
        const { id: agentId } = insertAgent(gate.store, agent, isPending ? 'pending' : 'active');
        const { id: keyId, key } = issueKey(gate.store, { agentId, responsibleUserId }, 'First key');
        note(call, responsibleUserId, `Add the agent "${agent.name}" by their invitation`, companyId);
        return { agentId, keyId, key, isPending };
      });
    },
  }),
];
