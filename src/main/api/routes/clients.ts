import { API } from '../../../shared/api/index.ts';
import { ClientId } from '../../../shared/clients.ts';
import { invalid, notFound } from '../../../shared/errors.ts';
import { answerHook } from '../../clients/answer-hook.ts';
import { CLIENTS } from '../../clients/connection/catalog.ts';
import { withdrawKey } from '../../clients/connection/enrol.ts';
import { connectLocally, disconnectLocally, localStatus, repairLocally } from '../../clients/connection/local.ts';
import { withKeepAlive } from '../../clients/keep-alive.ts';
import type { Gate } from '../../gate/gate.ts';
import { writeSettings } from '../../store/settings.ts';
import { may } from '../permit.ts';
import { route } from '../route.ts';

const listClients = (gate: Gate, companyId: string) => ({
  clients: ClientId.options.map((id) => localStatus(gate, companyId, id)),
});

function clientNamed(name: string): ClientId {
  const { data } = ClientId.safeParse(name);
  if (!data) throw notFound();
  return data;
}

const withClientName = ({ client }: { client: string }) => ({ client: CLIENTS[clientNamed(client)].name });

export const CLIENT_ROUTES = [
  route(API.clients.hook, {
    handle: ({ gate, caller, params, body, door }) =>
      withKeepAlive(
        answerHook(
          gate,
          caller,
          clientNamed(params.client),
          body,
          door === 'socket' && caller.machine?.isLocal === true,
        ),
      ),
  }),
  route(API.clients.connect, {
    summaryValues: withClientName,
    changes: ['clients', 'agents', 'keys', 'settings'],
    async handle({ gate, actor, companyId, params, body }) {
      const id = clientNamed(params.client);
      await connectLocally(gate, id, { companyId, responsibleUserId: actor.userId }, body);
      if (body.startAtLogin) writeSettings(gate.store, { startAtLogin: true });
      return localStatus(gate, companyId, id);
    },
  }),
  route(API.clients.disconnect, {
    summaryValues: withClientName,
    changes: ['clients', 'keys'],
    async handle({ gate, companyId, params, body }) {
      const id = clientNamed(params.client);
      await disconnectLocally(gate, id, body.configFolder);
      return localStatus(gate, companyId, id);
    },
  }),
  route(API.keys.revokeOwn, {
    changes: ['keys'],
    handle({ gate, actor }) {
      if (actor.token) throw invalid('This takes the key itself, not a token.');
      withdrawKey(gate, actor.keyId);
    },
  }),
  route(API.clients.list, {
    // They are read from the home folder of the account that Assent runs under.
    handle: (call) => (may(call, 'instance:manage') ? listClients(call.gate, call.companyId) : { clients: [] }),
  }),
  route(API.clients.repair, {
    changes: ['clients', 'agents', 'keys'],
    async handle({ gate, actor, companyId, body }) {
      const failures: unknown[] = [];
      // One client's broken file must not keep the others unrepaired.
      for (const id of body.client ? [body.client] : ClientId.options) {
        await repairLocally(gate, id, { companyId, responsibleUserId: actor.userId }, body).catch((error: unknown) =>
          failures.push(error),
        );
      }
      if (failures.length > 0) throw failures[0];
      return listClients(gate, companyId);
    },
  }),
];
