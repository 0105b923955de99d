import { API } from '../../../shared/api/index.ts';
import type { Changes } from '../../audit/changes.ts';
import { answerHook, type HookParts } from '../../clients/answer-hook.ts';
import type { LocalClients } from '../../clients/connection/local.ts';
import { clientById, CLIENTS } from '../../clients/registry.ts';
import { clientPermissions } from '../../scan/client-permissions.ts';
import { route } from '../route.ts';

const withClientName = ({ client }: { client: string }) => ({ client: clientById(client).name });

export const clientRoutes = (hooks: HookParts & { now: () => number }, clients: LocalClients, changes: Changes) => [
  route(API.clients.hook, {
    keepsAlive: true,
    handle({ caller, params, body, query: { wrapper, wait, denies }, door }) {
      const client = clientById(params.client);
      return answerHook(hooks, caller, client, body, {
        isLocal: door === 'socket' && caller.machine?.isLocal === true,
        session: wrapper,
        hasNoOwnDenies: denies === 'none',
        patienceMs: wait && clients.patienceOf(client.id, caller.actor.agentId, wait),
      });
    },
  }),
  route(API.clients.list, {
    // They are read from the home folder of the account that Assent runs under.
    handle: async ({ by, companyId }) => ({
      clients: by.may('instance:manage') ? await clients.statusesWithSandbox(companyId) : [],
    }),
  }),
  route(API.clients.kinds, { handle: () => ({ kinds: CLIENTS.map(({ id, name }) => ({ id, name })) }) }),
  route(API.clients.connect, {
    summaryValues: withClientName,
    async handle({ actor, companyId, params, body, asChange }) {
      const connect = () =>
        clients.connect(
          clientById(params.client).id,
          { companyId, responsibleUserId: actor.userId, madeWith: actor.keyId },
          body,
        );
      await changes.perform(connect, asChange(['clients', 'agents', 'keys', 'settings']));
      return {
        ...clients.status(companyId, clientById(params.client).id),
        permissions: await clientPermissions(hooks, clients, companyId, params.client),
      };
    },
  }),
  route(API.clients.permissions, {
    handle: ({ companyId, params }) => clientPermissions(hooks, clients, companyId, params.client),
  }),
  route(API.clients.disconnect, {
    summaryValues: withClientName,
    async handle({ companyId, params, body, asChange }) {
      await changes.perform(
        () => clients.disconnect(clientById(params.client).id, body.configFolder),
        asChange(['clients', 'keys']),
      );
      return clients.status(companyId, clientById(params.client).id);
    },
  }),
  route(API.clients.disconnectAll, {
    async handle({ companyId, body, asChange }) {
      await changes.perform(() => clients.disconnectAll(body), asChange(['clients', 'keys', 'settings']));
      return { clients: clients.statuses(companyId) };
    },
  }),
  route(API.clients.repair, {
    async handle({ actor, companyId, body, asChange }) {
      const repair = () => clients.repair({ companyId, responsibleUserId: actor.userId, madeWith: actor.keyId }, body);
      await changes.perform(repair, asChange(['clients', 'agents', 'keys']));
      return { clients: clients.statuses(companyId) };
    },
  }),
];
