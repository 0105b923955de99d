import { API } from '../../../shared/api/index.ts';
import { freshChanges } from '../../../shared/edit.ts';
import type { FactSource } from '../../access/machines.ts';
import { visibleTasks } from '../../access/visible.ts';
import { pickTask } from '../../company/lookups.ts';
import type { Runs } from '../../runs/runs.ts';
import { addTask, changeTask, removeTask, reportProgress, tasksOpenTo } from '../../runs/tasks.ts';
import { route } from '../route.ts';
import { assertCanLaunch } from './sandbox.ts';

const changes = ['access'] as const;

export const runRoutes = (runs: Runs) => [
  route(API.runs.list, { handle: ({ by, query }) => ({ runs: runs.list(by, query.limit) }) }),
  route(API.runs.start, {
    handle({ by, body, asChange, door, request }) {
      if (body.confine) assertCanLaunch(door);
      return runs.start(by, body, asChange(body.confine ? ['access', 'agents'] : changes), request.signal);
    },
  }),
  route(API.runs.end, { changes, handle: ({ by, params }) => runs.stop(by, params.id) }),
  route(API.runs.renew, { handle: ({ params, body }) => runs.renew(params.id, body.renewalKey) }),
  route(API.runs.finish, {
    handle: ({ params, body, line }) => runs.finish(params.id, body.renewalKey, body.exitCode, line),
  }),
];

export function taskRoutes(source: FactSource) {
  const { store } = source;
  return [
    route(API.tasks.list, { handle: ({ by }) => ({ tasks: visibleTasks(store, by) }) }),
    route(API.tasks.add, { changes, handle: ({ by, body }) => addTask(source, by, body) }),
    route(API.tasks.change, {
      changes,
      handle({ by, params, body }) {
        const task = pickTask(store, by, params.id);
        return changeTask(source, by, task, freshChanges(task, body));
      },
    }),
    route(API.tasks.delete, {
      changes,
      handle: ({ by, params }) => removeTask(store, by, pickTask(store, by, params.id)),
    }),
    route(API.tasks.listOwn, { handle: ({ by }) => ({ tasks: tasksOpenTo(store, by) }) }),
    route(API.tasks.report, { changes, handle: ({ by, params, body }) => reportProgress(store, by, params.id, body) }),
  ];
}
