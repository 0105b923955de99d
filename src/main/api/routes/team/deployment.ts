import { API } from '../../../../shared/api/index.ts';
import { changedDeployment } from '../../../../shared/deployment.ts';
import { deleteSessions } from '../../../store/accounts.ts';
import { writeDeployment } from '../../../store/deployment.ts';
import { ownInterfaces } from '../../../network/addresses.ts';
import { IN_FORCE, deploymentStatus } from '../../../network/in-force.ts';
import { planFor, prepare } from '../../../network/plan.ts';
import { route } from '../../route.ts';

export const DEPLOYMENT_ROUTES = [
  route(API.instance.deployment, {
    handle: ({ gate }) => deploymentStatus(gate),
  }),
  route(API.instance.checkDeployment, {
    handle({ body }) {
      const plan = planFor(body, ownInterfaces());
      return { objection: 'reason' in plan ? plan : undefined };
    },
  }),
  route(API.instance.changeDeployment, {
    changes: ['settings'],
    async handle({ gate, body }) {
      const before = deploymentStatus(gate).deployment;
      const deployment = changedDeployment(before, body);
      prepare(deployment);
      await IN_FORCE.get(gate)?.redeploy(deployment);
      try {
        gate.store.transaction(() => {
          writeDeployment(gate.store, deployment);
          if (deployment.mode === 'local_trusted') deleteSessions(gate.store);
        });
      } catch (error) {
        await IN_FORCE.get(gate)?.redeploy(before);
        throw error;
      }
      return deploymentStatus(gate);
    },
  }),
];
