import { SOLO, type Deployment, type DeploymentStatus } from '../../shared/deployment.ts';
import type { Gate } from '../gate/gate.ts';
import { readDeployment } from '../store/deployment.ts';
import { LOOPBACK } from './addresses.ts';
import { sharedUrl, type Plan } from './plan.ts';

/** How a gate listens now. */
export interface InForce {
  plan: Plan;
  port: number;
  /** What was asked for. The plan is narrower while there is a problem. */
  wanted: Deployment;
  problem?: string;
  /** Listens as another deployment says, or throws and stays as it was. */
  redeploy(deployment: Deployment): Promise<unknown>;
}

export const IN_FORCE = new WeakMap<Gate, InForce>();

/** It keeps the mode, so that falling back on it lets in nobody new. */
export const loopbackPlan = ({ mode }: Deployment): Plan => ({
  deployment: { ...SOLO, mode },
  endpoints: [{ address: LOOPBACK, isTls: false }],
  hosts: [],
});

export const planOf = (gate: Gate) => IN_FORCE.get(gate)?.plan ?? loopbackPlan(readDeployment(gate.store));

export const isTeamMode = (gate: Gate) => planOf(gate).deployment.mode === 'authenticated';

export function deploymentStatus(gate: Gate): DeploymentStatus {
  const inForce = IN_FORCE.get(gate);
  if (!inForce) return { deployment: readDeployment(gate.store) };
  return { deployment: inForce.wanted, url: sharedUrl(inForce.plan, inForce.port), problem: inForce.problem };
}
