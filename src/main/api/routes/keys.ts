import { API } from '../../../shared/api/index.ts';
import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { FactSource } from '../../access/machines.ts';
import type { Changes } from '../../audit/changes.ts';
import { madeWithKey, revokeAgentKey, revokeBoardKey } from '../../company/key-revocation.ts';
import { daysFrom, issueKey, withdrawKey } from '../../identity/keys.ts';
import { signGatewayToken } from '../../identity/tokens.ts';
import { issueAgentKey } from '../../runs/scopes.ts';
import { listAgentKeys, listKeys, revokeKey } from '../../store/keys.ts';
import { route } from '../route.ts';

const TOPICS = ['keys'] as const;

export function keyRoutes(source: FactSource, now: () => number, changes: Changes) {
  const { store } = source;
  return [
    route(API.keys.list, { handle: ({ actor }) => ({ keys: listKeys(store, { userId: actor.userId }) }) }),
    route(API.keys.add, {
      changes: TOPICS,
      handle({ actor, body }) {
        const expiresAt = daysFrom(now(), body.days);
        return { ...issueKey(store, { userId: actor.userId, madeWith: actor.keyId }, body.name, expiresAt), expiresAt };
      },
    }),
    route(API.keys.revoke, {
      changes: TOPICS,
      handle: ({ actor, params }) => revokeKey(store, { userId: actor.userId }, params.id),
    }),
    route(API.keys.made, { handle: ({ by, params }) => ({ made: madeWithKey(source, by, params.id, now()) }) }),
    route(API.keys.revokeAndList, {
      handle: ({ by, params, body, asChange }) =>
        changes.commit(
          () => revokeBoardKey(source, by, params.id, body.endMade, now()),
          ({ ended }) => [{ ...asChange(['keys', 'access', 'clients']), isInstanceWide: true, details: { ended } }],
        ),
    }),
    route(API.keys.listForAgents, {
      handle: ({ companyId, query: { beingId } }) => ({
        keys: listAgentKeys(store, companyId).filter((key) => key.beingId === (beingId ?? key.beingId)),
      }),
    }),
    route(API.keys.addForAgent, {
      changes: ['keys', 'access'],
      handle: ({ by, body }) => issueAgentKey(source, by, body, now()),
    }),
    route(API.keys.revokeForAgent, {
      changes: TOPICS,
      handle: ({ by, params }) => revokeAgentKey(store, by, params.id),
    }),
    route(API.keys.revokeOwn, {
      changes: TOPICS,
      handle({ actor }) {
        if (actor.token) throw invalid(msg('error.access.needsKey'));
        withdrawKey(store, actor.keyId);
      },
    }),
    route(API.keys.gatewayToken, { handle: ({ actor }) => signGatewayToken(store, actor, now()) }),
  ];
}
