import { API } from '../../../shared/api/index.ts';
import { deploymentStatus } from '../../network/in-force.ts';
import { route } from '../route.ts';

export const STATUS_ROUTES = [
  route(API.instance.status, {
    // Only the data folder's owner can reach the socket; the port says no more than any reply would.
    handle: ({ gate, door }) => ({
      running: true,
      ...(door !== 'tcp' && {
        url: gate.url,
        network: deploymentStatus(gate),
        denyAll: gate.snapshots.settings.denyAll,
        waiting: gate.approvals.waiting().length,
        missed: gate.approvals.missed().length,
      }),
    }),
  }),
];
