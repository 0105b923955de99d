import { AssentError } from '../../shared/errors.ts';
import { msg, type Message } from '../../shared/messages/index.ts';
import type { AccountInput, Enrolled, Enrolment, LinkKind, LinkPreview } from '../../shared/team.ts';
import type { Changes } from '../audit/changes.ts';
import { issueKey } from '../identity/keys.ts';
import { findAccount, replaceAccount } from '../store/accounts.ts';
import { insertAgent } from '../store/agents.ts';
import { findCompany } from '../store/companies.ts';
import type { Store } from '../store/database.ts';
import { deleteLink, type Link } from '../store/links.ts';
import { deleteGrant, insertMember, listGrants, membershipsOf, updateMember } from '../store/members.ts';
import { findUser, insertUser, updateUser } from '../store/users.ts';
import type { Invitations } from './invitations.ts';
import { ownChange, type SignIn, type SignIns, type Visitor } from './sign-ins.ts';

const HAS_ACCOUNT = msg('error.access.hasAccount');

interface Parts {
  store: Store;
  changes: Changes;
  invitations: Invitations;
  signIns: SignIns;
}

function askToJoin(store: Store, { companyId, role }: Link, userId: string) {
  const earlier = membershipsOf(store, userId).find((member) => member.companyId === companyId);
  if (!earlier) return void insertMember(store, companyId, { userId }, role, 'pending');
  if (earlier.status !== 'archived') throw new AssentError('conflict', msg('error.access.alreadyJoined'));
  // Old grants are removed, since the person who approves the request sees only the role.
  for (const grant of listGrants(store, companyId)) if (grant.memberId === earlier.id) deleteGrant(store, grant);
  updateMember(store, { ...earlier, role, status: 'pending' });
}

/** What the holder of a one-time link can do with it. */
export class Joining {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async preview(visitor: Visitor, code: string): Promise<LinkPreview> {
    const { store } = this.#parts;
    const { kind, companyId, userId } = await this.#check(visitor, code);
    if (kind !== 'account') return { kind, company: findCompany(store, companyId)?.name };
    return { kind, name: findUser(store, userId)?.name, email: findAccount(store, 'userId', userId)?.email };
  }

  async claimAccount(visitor: Visitor, { code, name, email, password }: AccountInput): Promise<SignIn> {
    const { store, signIns } = this.#parts;
    await this.#check(visitor, code, 'account');
    const passwordHash = await (await signIns.accounts()).hashPassword(password);
    this.#useUp(visitor, code, msg('change.claimAccount'), ({ userId }) => {
      const user = findUser(store, userId);
      if (user) updateUser(store, { ...user, name });
      replaceAccount(store, { userId, email, passwordHash });
      return { userId };
    });
    return signIns.signIn(visitor, email, password);
  }

  async join(visitor: Visitor, { code, name, email, password }: AccountInput): Promise<SignIn> {
    const { store, signIns } = this.#parts;
    await this.#check(visitor, code, 'person');
    const account = findAccount(store, 'email', email);
    if (account) await signIns.provePassword(visitor, account, password, HAS_ACCOUNT);
    const passwordHash = account?.passwordHash ?? (await (await signIns.accounts()).hashPassword(password));
    this.#useUp(visitor, code, msg('change.askToJoin'), (link) => {
      const userId = account?.userId ?? insertUser(store, name).id;
      if (!account) replaceAccount(store, { userId, email, passwordHash });
      askToJoin(store, link, userId);
      return { userId };
    });
    return signIns.signIn(visitor, email, password);
  }

  async enrol(visitor: Visitor, { code, ...described }: Enrolment): Promise<Enrolled> {
    const { store, invitations } = this.#parts;
    await this.#check(visitor, code, 'agent');
    return this.#useUp(visitor, code, msg('change.enrolAgent', { name: described.name }), (link) => {
      const { companyId, userId, madeWith } = link;
      const isPending = !invitations.makerMay(link, 'agents:manage');
      const agent = { ...described, companyId, responsibleUserId: userId, isCurator: true };
      const { id: agentId } = insertAgent(store, agent, isPending ? 'pending' : 'active');
      const { id: keyId, key } = issueKey(store, { agentId, responsibleUserId: userId, madeWith }, 'First key');
      return { userId, enrolled: { agentId, keyId, key, isPending } };
    }).enrolled;
  }

  #check(visitor: Visitor, code: string, kind?: LinkKind): Promise<Link> {
    return this.#parts.signIns.limited(visitor, undefined, () => this.#parts.invitations.open(code, kind));
  }

  /** Reads the link again, since another call may have used it while this one waited. */
  #useUp<Result extends { userId: string }>(
    visitor: Visitor,
    code: string,
    summary: Message,
    use: (link: Link) => Result,
  ) {
    const { store, changes, invitations } = this.#parts;
    const link = invitations.open(code);
    return changes.commit(
      () => {
        deleteLink(store, link);
        return use(link);
      },
      ({ userId }) => {
        const change = ownChange(store, visitor, userId, summary, ['access', 'agents']);
        return [link.kind === 'account' ? change : { ...change, companyId: link.companyId }];
      },
    );
  }
}
