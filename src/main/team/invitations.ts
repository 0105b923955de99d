import { randomUUID } from 'node:crypto';
import type { Action, Member } from '../../shared/access.ts';
import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { pick } from '../../shared/named.ts';
import { JoinRequest, type Invitation, type LinkKind, type NewLink } from '../../shared/team.ts';
import type { FactSource } from '../access/machines.ts';
import { permitFor, type Permit } from '../access/permit.ts';
import { demandMembership } from '../company/lookups.ts';
import { boardActor } from '../identity/actors.ts';
import { daysFrom, hashOf, newSecret } from '../identity/keys.ts';
import type { Network } from '../network/network.ts';
import { findAccount } from '../store/accounts.ts';
import { getAgent } from '../store/agents.ts';
import type { Founding } from '../store/companies.ts';
import { deleteLink, findLink, insertLink, listInvitations, type Link } from '../store/links.ts';
import { listMembers, updateMember } from '../store/members.ts';
import { findUser } from '../store/users.ts';
import { demandTeamMode } from './sign-ins.ts';

const ACCOUNT_LINK_DAYS = 1;

interface Parts extends FactSource {
  now: () => number;
  founding: Founding;
  network: Network;
}

function actionToMake({ kind, role }: Pick<Link, 'kind' | 'role'>): Action {
  if (kind === 'person') return role === 'owner' ? 'company:manage' : 'members:manage';
  return kind === 'agent' ? 'own-agents:invite' : 'instance:manage';
}

const actionToAdmit = ({ kind, role }: Member) =>
  kind === 'agent' ? 'agents:manage' : actionToMake({ kind: 'person', role });

/** One-time links, and the requests to join that they lead to. */
export class Invitations {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  list(by: Permit): Invitation[] {
    return this.#visible(by).map(({ id, kind, label, role, madeBy, expiresAt }) => {
      return { id, kind, label, role, expiresAt, invitedBy: findUser(this.#parts.store, madeBy)?.name ?? '' };
    });
  }

  invite(by: Permit, { kind, role, label = '', days }: Pick<Link, 'kind' | 'role'> & { label?: string; days: number }) {
    if (kind === 'agent') demandMembership(this.#parts.store, by);
    by.demand(actionToMake({ kind, role }));
    const { userId, keyId: madeWith } = by.actor;
    return this.#issue({ kind, role, label, companyId: by.companyId, userId, madeBy: userId, madeWith }, days);
  }

  withdraw(by: Permit, id: string) {
    deleteLink(this.#parts.store, pick(this.#visible(by), id));
  }

  /** Lets whoever opens it choose the email and the password that a person signs in with. */
  accountLink(userId: string, madeBy: string, madeWith?: string): NewLink {
    const { companyId } = this.#parts.founding;
    return this.#issue(
      { kind: 'account', companyId, userId, madeBy, madeWith, role: 'member', label: '' },
      ACCOUNT_LINK_DAYS,
    );
  }

  /** A link is valid only while the person who made it still has the right to make it. */
  open(code: string, kind?: LinkKind): Link {
    const link = findLink(this.#parts.store, hashOf(code), this.#parts.now());
    if (link && link.kind === (kind ?? link.kind) && this.makerMay(link, actionToMake(link))) return link;
    throw new AssentError('not_found', msg('error.access.linkUsed'));
  }

  makerMay({ madeBy, companyId }: Link, action: Action): boolean {
    return permitFor(this.#parts, boardActor(this.#parts.store, madeBy), companyId).may(action);
  }

  joinRequests(by: Permit): JoinRequest[] {
    const { store } = this.#parts;
    const detailOf = ({ kind, companyId, principalId }: Member) =>
      kind === 'user'
        ? findAccount(store, 'userId', principalId)?.email
        : findUser(store, getAgent(store, companyId, principalId).responsibleUserId)?.name;
    return this.#pending(by)
      .filter((member) => by.may(actionToAdmit(member)))
      .map((member) => JoinRequest.parse({ ...member, detail: detailOf(member) ?? '' }));
  }

  answerJoinRequest(by: Permit, id: string, isApproved: boolean) {
    const member = pick(this.#pending(by), id);
    by.demand(actionToAdmit(member));
    updateMember(this.#parts.store, { ...member, status: isApproved ? 'active' : 'archived' });
  }

  #pending({ companyId }: Permit) {
    return listMembers(this.#parts.store, companyId).filter(({ status }) => status === 'pending');
  }

  #visible(by: Permit) {
    return listInvitations(this.#parts.store, by.companyId, this.#parts.now()).filter(
      ({ madeBy }) => madeBy === by.actor.userId || by.may('members:manage'),
    );
  }

  #issue(link: Omit<Link, 'id' | 'expiresAt'>, days: number): NewLink {
    const { store, now, network } = this.#parts;
    const { url } = network.status();
    if (!url) throw new AssentError('unavailable', msg('error.access.linkNeedsAddress'));
    demandTeamMode(network);
    const [id, code, expiresAt] = [randomUUID(), newSecret('link'), daysFrom(now(), days)];
    insertLink(store, { ...link, id, expiresAt, hash: hashOf(code) });
    return { id, code, gateUrl: url, expiresAt };
  }
}
