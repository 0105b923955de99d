import { z } from 'zod';
import { NewKey } from '../agent.ts';
import { Deployment, DeploymentStatus, Objection } from '../deployment.ts';
import { EDIT_FIELDS } from '../edit.ts';
import { Settings } from '../settings.ts';
import { Status, StorageStatus } from '../status.ts';
import { FullPath } from '../clients.ts';
import { contracts } from './contract.ts';

export const instance = contracts('instance', {
  openapi: {
    method: 'GET',
    path: '/api/openapi.json',
    action: 'anyone',
    reply: z.unknown(),
  },
  backUp: {
    method: 'POST',
    path: '/api/backups',
    action: 'instance:manage',
    body: z.strictObject({
      file: FullPath.optional(),
    }),
    reply: z.object({ file: z.string() }),
  },
  settings: {
    method: 'GET',
    path: '/api/settings',
    action: 'company:read',
    reply: Settings,
  },
  changeSettings: {
    method: 'PUT',
    path: '/api/settings',
    action: 'instance:manage',
    body: Settings.partial(),
    reply: Settings,
  },
  status: {
    method: 'GET',
    path: '/api/status',
    action: 'anyone',
    reply: Status,
  },
  storage: {
    method: 'GET',
    path: '/api/storage',
    action: 'instance:manage',
    reply: StorageStatus,
  },
  deployment: {
    method: 'GET',
    path: '/api/deployment',
    action: 'instance:manage',
    reply: DeploymentStatus,
  },
  checkDeployment: {
    method: 'POST',
    path: '/api/deployment/check',
    action: 'instance:manage',
    body: Deployment,
    reply: z.object({ objection: Objection.optional() }),
  },
  changeDeployment: {
    method: 'PUT',
    path: '/api/deployment',
    action: 'instance:manage',
    body: Deployment.partial().extend(EDIT_FIELDS),
    reply: DeploymentStatus.extend({
      browserKey: NewKey.optional().describe('Replaces the session of a browser that has turned sign-in off.'),
    }),
  },
});
