import { randomUUID } from 'node:crypto';
import { API } from '../../../../shared/api/index.ts';
import type { Task, TaskChanges } from '../../../../shared/task.ts';
import { invalid } from '../../../../shared/errors.ts';
import { patternsOf } from '../../../access/gather.ts';
import { machineOf } from '../../../access/machines.ts';
import { assignmentOf, lineOf } from '../../../access/task-tree.ts';
import { deleteTask, listTasks, saveTask } from '../../../store/tasks.ts';
import { demand, may, pick, type Attempting } from '../../permit.ts';
import { route } from '../../route.ts';
import { confiningFolder, demandMembership, pickAgent, pickTask, type BoardCall } from './lookups.ts';

const DEEPEST = 16;

/** A task acts with its assigner's rights, so changing what it reaches makes the one who changes it the assigner. */
function changed(call: BoardCall, before: Task, { assigneeId: assignee, ...changes }: TaskChanges): Task {
  const task = { ...before, ...changes };
  if (assignee !== undefined) task.assigneeId = assignee && pickAgent(call, assignee).id;
  const inherited = assignmentOf(listTasks(call.gate.store, call.companyId), task.parentId ?? '');
  const machine = machineOf(call.gate, task.assigneeId ?? inherited?.assigneeId);
  if (changes.folders) task.folders = changes.folders.map((folder) => confiningFolder(folder, machine));
  patternsOf(task, machine);

  const termsOf = ({ assigneeId, folders, hosts, tools }: Task) => JSON.stringify([assigneeId, folders, hosts, tools]);
  if (termsOf(task) === termsOf(before)) return task;
  if (task.assigneeId) demandMembership(call);
  demandOwnLine(call, task);
  return { ...task, assignedBy: task.assigneeId && call.actor.userId };
}

/** A task adds to what the assigners of those above it have lent. */
function demandOwnLine(call: BoardCall, { parentId }: Task) {
  const above = lineOf(listTasks(call.gate.store, call.companyId), parentId);
  if (above.some(({ assignedBy }) => assignedBy && assignedBy !== call.actor.userId)) demand(call, 'members:manage');
}

const visibleTasks = (call: Attempting) =>
  listTasks(call.gate.store, call.companyId).filter(({ id }) => may(call, 'agent:read-tasks', { taskId: id }));

export const TASK_ROUTES = [
  route(API.tasks.list, {
    handle: ({ gate, companyId }) => ({ tasks: listTasks(gate.store, companyId) }),
  }),
  route(API.tasks.add, {
    changes: ['access'],
    handle(call) {
      const { gate, companyId } = call;
      const { parentId: parent, ...changes } = call.body;
      const parentId = parent ? pickTask(call, parent).id : null;
      if (lineOf(listTasks(gate.store, companyId), parentId).length >= DEEPEST)
        throw invalid(`Tasks nest at most ${DEEPEST} deep.`);
      const blank = { status: 'open', note: '', assigneeId: null, assignedBy: null } as const;
      const task = { ...blank, id: randomUUID(), parentId, name: changes.name, folders: [], hosts: [], tools: [] };
      return saveTask(gate.store, companyId, changed(call, task, changes));
    },
  }),
  route(API.tasks.change, {
    changes: ['access'],
    handle: (call) =>
      saveTask(call.gate.store, call.companyId, changed(call, pickTask(call, call.params.id), call.body)),
  }),
  route(API.tasks.delete, {
    changes: ['access'],
    handle: (call) => deleteTask(call.gate.store, pickTask(call, call.params.id)),
  }),
  route(API.tasks.listOwn, {
    handle: (call) => ({ tasks: visibleTasks(call) }),
  }),
  route(API.tasks.report, {
    changes: ['access'],
    handle(call) {
      const task = pick(visibleTasks(call), call.params.id);
      demand(call, 'agent:change-tasks', { taskId: task.id });
      return saveTask(call.gate.store, call.companyId, { ...task, ...call.body });
    },
  }),
];
