import { randomUUID } from 'node:crypto';
import type { Action } from '../../../../shared/access.ts';
import { AssentError } from '../../../../shared/errors.ts';
import type { LinkKind, NewLink } from '../../../../shared/team.ts';
import type { Gate } from '../../../gate/gate.ts';
import { Attempts } from '../../../identity/accounts/attempts.ts';
import { boardActor } from '../../../identity/actors.ts';
import { daysFrom, hashOf, newSecret } from '../../../identity/keys.ts';
import { findLink, insertLink, type Link } from '../../../store/links.ts';
import { deploymentStatus, isTeamMode } from '../../../network/in-force.ts';
import { may } from '../../permit.ts';
import { checkReach } from '../../reach.ts';
import type { Door } from '../../route.ts';

export type OpenCall = Door & { gate: Gate; request: Request };

const ACCOUNT_LINK_DAYS = 1;
const attemptsByGate = new WeakMap<Gate, Attempts>();

export function demandTeamMode(gate: Gate) {
  if (isTeamMode(gate)) return;
  throw new AssentError(
    'conflict',
    'Assent is in local_trusted mode, where nobody signs in. Switch to authenticated under Team, or with "assent mode".',
  );
}

/** Runs a check of something that a stranger could guess at, within the rate limit. A check that fails throws. */
export async function limited<Result>(
  call: OpenCall,
  account: string | undefined,
  check: () => Result | Promise<Result>,
): Promise<Result> {
  const { gate } = call;
  demandTeamMode(gate);
  const attempts = attemptsByGate.get(gate) ?? new Attempts();
  attemptsByGate.set(gate, attempts);
  const forgive = attempts.begin(gate.now(), checkReach(gate, call).address, account);
  const result = await check();
  forgive();
  return result;
}

export function issueLink(gate: Gate, link: Omit<Link, 'id' | 'expiresAt'>, days: number): NewLink {
  const { url } = deploymentStatus(gate);
  if (!url) throw new AssentError('unavailable', 'A link needs the address of a running Assent. Start it first.');
  demandTeamMode(gate);
  const [id, code, expiresAt] = [randomUUID(), newSecret('link'), daysFrom(gate.now(), days)];
  insertLink(gate.store, { ...link, id, expiresAt, hash: hashOf(code) });
  return { id, code, gateUrl: url, expiresAt };
}

/** Lets whoever opens it choose the email and the password that a person signs in with. */
export function issueAccountLink(gate: Gate, userId: string, madeBy: string): NewLink {
  const { companyId } = gate.founding;
  return issueLink(gate, { kind: 'account', companyId, userId, madeBy, role: 'member', label: '' }, ACCOUNT_LINK_DAYS);
}

export function actionToMake({ kind, role }: Pick<Link, 'kind' | 'role'>): Action {
  if (kind === 'person') return role === 'owner' ? 'company:manage' : 'members:manage';
  return kind === 'agent' ? 'own-agents:invite' : 'instance:manage';
}

export const makerMay = (gate: Gate, { madeBy, companyId }: Link, action: Action) =>
  may({ gate, actor: boardActor(gate.store, madeBy), companyId }, action);

/** A link is good only for as long as its maker could make it again. */
export function openLink(gate: Gate, code: string, kind?: LinkKind): Link {
  const link = findLink(gate.store, hashOf(code), gate.now());
  if (link && link.kind === (kind ?? link.kind) && makerMay(gate, link, actionToMake(link))) return link;
  throw new AssentError('not_found', 'This link was used already, has expired or was withdrawn. Ask for a new one.');
}
