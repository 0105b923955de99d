import { z } from 'zod';
import { Digest, RepositoryRules } from '../repository-rules.ts';
import { contracts } from './contract.ts';

export const repositoryRules = contracts('repositoryRules', {
  list: {
    method: 'GET',
    path: '/api/repository-rules',
    action: 'company:read',
    reply: z.object({ projects: z.array(RepositoryRules) }),
  },
  accept: {
    method: 'POST',
    path: '/api/projects/:id/repository-rules/review',
    action: 'rules:manage',
    body: z.strictObject({ digest: Digest }),
    reply: RepositoryRules,
  },
  withdraw: {
    method: 'DELETE',
    path: '/api/projects/:id/repository-rules/review',
    action: 'rules:manage',
    reply: RepositoryRules,
  },
});
