import { z } from 'zod';
import { EDIT_FIELDS } from '../edit.ts';
import { Task, TaskChanges, TaskInput, TaskProgress } from '../task.ts';
import { contracts } from './contract.ts';

export const tasks = contracts('tasks', {
  list: {
    method: 'GET',
    path: '/api/tasks',
    action: 'company:read',
    reply: z.object({ tasks: z.array(Task) }),
  },
  add: {
    method: 'POST',
    path: '/api/tasks',
    action: 'tasks:manage',
    body: TaskInput,
    reply: Task,
  },
  change: {
    method: 'PATCH',
    path: '/api/tasks/:id',
    action: 'tasks:manage',
    body: TaskChanges.extend(EDIT_FIELDS),
    reply: Task,
  },
  delete: {
    method: 'DELETE',
    path: '/api/tasks/:id',
    action: 'tasks:manage',
  },
  listOwn: {
    method: 'GET',
    path: '/api/agent/tasks',
    action: 'agent:read-tasks',
    reply: z.object({ tasks: z.array(Task) }),
  },
  report: {
    method: 'PATCH',
    path: '/api/agent/tasks/:id',
    action: 'agent:change-tasks',
    body: TaskProgress,
    reply: Task,
  },
});
