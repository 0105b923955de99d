import { z } from 'zod';
import { ServerName } from '../gateway.ts';
import { Id } from '../permission.ts';
import { ConfinedProgram, ProgramLaunch, ProjectSandbox, SandboxStatus } from '../sandbox.ts';
import { contracts } from './contract.ts';

/** In place of a project's id: the project that holds `folder`. */
export const PROJECT_HERE = 'here';

export const sandbox = contracts('sandbox', {
  status: {
    method: 'GET',
    path: '/api/sandbox',
    action: 'instance:manage',
    reply: SandboxStatus,
  },
  project: {
    method: 'GET',
    path: '/api/projects/:id/sandbox',
    // It names files on the gate's own disk.
    action: 'instance:manage',
    query: z.object({ agent: Id.optional(), folder: z.string().optional() }),
    reply: ProjectSandbox,
  },
  addServer: {
    method: 'POST',
    path: '/api/sandbox/servers',
    action: 'instance:manage',
    body: z.strictObject({ server: ServerName, agent: Id.optional(), program: ConfinedProgram }),
    reply: z.object({ key: z.string().optional() }),
  },
  startServer: {
    method: 'POST',
    path: '/api/gateway/launches',
    action: 'agent:ask',
    body: ProgramLaunch,
    reply: z.object({ commandLine: z.array(z.string()) }),
  },
});
