import { z } from 'zod';
import { Deployment, DeploymentStatus, Objection, changedDeployment } from '../../../../shared/deployment.ts';
import { deleteSessions } from '../../../store/accounts.ts';
import { writeDeployment } from '../../../store/deployment.ts';
import { ownInterfaces } from '../../../network/addresses.ts';
import { IN_FORCE, deploymentStatus } from '../../../network/in-force.ts';
import { planFor, prepare } from '../../../network/plan.ts';
import { route } from '../../route.ts';

export const DEPLOYMENT_ROUTES = [
  route({
    method: 'GET',
    path: '/api/deployment',
    action: 'instance:manage',
    summary: 'Show the mode, and where Assent listens',
    reply: DeploymentStatus,
    handle: ({ gate }) => deploymentStatus(gate),
  }),
  route({
    method: 'POST',
    path: '/api/deployment/check',
    action: 'instance:manage',
    summary: 'Learn why a mode and a bind would be refused',
    body: Deployment,
    reply: z.object({ objection: Objection.optional() }),
    handle({ body }) {
      const plan = planFor(body, ownInterfaces());
      return { objection: 'reason' in plan ? plan : undefined };
    },
  }),
  route({
    method: 'PUT',
    path: '/api/deployment',
    action: 'instance:manage',
    summary: 'Change who signs in to Assent, and from where it can be reached',
    body: Deployment.partial(),
    reply: DeploymentStatus,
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
