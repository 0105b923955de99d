import { z } from 'zod';
import { ClientId, ClientStatus, ConnectInput, RepairInput } from '../../../shared/clients.ts';
import { invalid } from '../../../shared/errors.ts';
import { answerHook } from '../../clients/answer-hook.ts';
import { CLIENTS } from '../../clients/connection/catalog.ts';
import { withdrawKey } from '../../clients/connection/enrol.ts';
import { connectLocally, disconnectLocally, localStatus, repairLocally } from '../../clients/connection/local.ts';
import { withKeepAlive } from '../../clients/keep-alive.ts';
import type { Gate } from '../../gate/gate.ts';
import { writeSettings } from '../../store/settings.ts';
import { may } from '../permit.ts';
import { route } from '../route.ts';

const ClientList = z.object({ clients: z.array(ClientStatus) });

const listClients = (gate: Gate, companyId: string) => ({
  clients: ClientId.options.map((id) => localStatus(gate, companyId, id)),
});

// Connecting writes to the files of the account that Assent runs under, so it takes more than managing agents.
const routesOf = (id: ClientId) => [
  route({
    method: 'POST',
    path: `/api/hooks/${id}`,
    action: 'agent:ask',
    summary: `Answer the hook of ${CLIENTS[id].name}`,
    body: z.unknown(),
    reply: z.unknown(),
    handle: ({ gate, caller, body, door }) =>
      withKeepAlive(answerHook(gate, caller, id, body, door === 'socket' && caller.machine?.isLocal === true)),
  }),
  route({
    method: 'POST',
    path: `/api/clients/${id}/connect`,
    action: 'instance:manage',
    summary: `Connect ${CLIENTS[id].name}`,
    body: ConnectInput,
    reply: ClientStatus,
    changes: ['clients', 'agents', 'keys', 'settings'],
    async handle({ gate, actor, companyId, body }) {
      await connectLocally(gate, id, { companyId, responsibleUserId: actor.userId }, body);
      if (body.startAtLogin) writeSettings(gate.store, { startAtLogin: true });
      return localStatus(gate, companyId, id);
    },
  }),
  route({
    method: 'POST',
    path: `/api/clients/${id}/disconnect`,
    action: 'instance:manage',
    summary: `Disconnect ${CLIENTS[id].name}, so that it no longer asks Assent`,
    body: ConnectInput.pick({ configFolder: true }),
    reply: ClientStatus,
    changes: ['clients', 'keys'],
    async handle({ gate, companyId, body }) {
      await disconnectLocally(gate, id, body.configFolder);
      return localStatus(gate, companyId, id);
    },
  }),
];

export const CLIENT_ROUTES = [
  ...ClientId.options.flatMap(routesOf),
  route({
    method: 'DELETE',
    path: '/api/agent/key',
    action: 'agent:delegate',
    summary: 'Revoke the key that makes this call',
    changes: ['keys'],
    handle({ gate, actor }) {
      if (actor.token) throw invalid('This takes the key itself, not a token.');
      withdrawKey(gate, actor.keyId);
    },
  }),
  route({
    method: 'GET',
    path: '/api/clients',
    action: 'company:read',
    summary: 'List the agent clients on this machine, with the health of each connection',
    reply: ClientList,
    // They are read from the home folder of the account that Assent runs under.
    handle: (call) => (may(call, 'instance:manage') ? listClients(call.gate, call.companyId) : { clients: [] }),
  }),
  route({
    method: 'POST',
    path: '/api/clients/repair',
    action: 'instance:manage',
    summary: 'Repair the hooks of connected clients, and turn hooks back on where settings switch them off',
    body: RepairInput,
    reply: ClientList,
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
