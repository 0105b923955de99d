import { API } from '../../../shared/api/index.ts';
import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { ProjectSandboxes } from '../../gate/project-sandbox.ts';
import type { Programs } from '../../runs/programs.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import { route, type Door } from '../route.ts';

/** Only a caller at the socket of a running gate can use a ticket. */
export function assertCanLaunch(door: Door['door']): void {
  if (door !== 'socket') throw invalid(msg('confinement.notLocal'));
}

export const sandboxRoutes = (sandbox: Sandbox, projects: ProjectSandboxes, programs: Programs) => [
  route(API.sandbox.status, { handle: () => sandbox.status() }),
  route(API.sandbox.project, { handle: ({ by, params, query }) => projects.describe(by, params.id, query) }),
  route(API.sandbox.addServer, {
    changes: ['agents', 'rules'],
    handle: ({ by, body }) => programs.addServer(by, body.server, body.agent, body.program),
  }),
  route(API.sandbox.startServer, {
    async handle({ caller, body, door }) {
      assertCanLaunch(door);
      return { commandLine: await programs.launch(caller, 'server', body) };
    },
  }),
];
