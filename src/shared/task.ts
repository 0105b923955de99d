import { z } from 'zod';
import { Reference } from './access.ts';
import { LIMITS } from './limits.ts';
import { Id, Name } from './permission.ts';

export const Folder = z.string().trim().min(1).max(LIMITS.pathLength);

export const TaskStatus = z.enum(['open', 'in_review', 'done']);
export type TaskStatus = z.infer<typeof TaskStatus>;

const Entries = z.array(Folder).max(100);

/** All that an agent may change of a task. */
export const TaskProgress = z.strictObject({ status: TaskStatus, note: z.string().max(LIMITS.noteLength) }).partial();

export const TaskChanges = TaskProgress.extend({
  name: Name,
  assigneeId: Reference.nullable(),
  folders: Entries,
  hosts: Entries,
  /** Prefixes of `Function` and `DataAccess` names. */
  tools: Entries,
}).partial();
export type TaskChanges = z.infer<typeof TaskChanges>;

export const TaskInput = TaskChanges.extend({ name: Name, parentId: Reference.nullish() });
export type TaskInput = z.infer<typeof TaskInput>;

export const Task = z.object({
  id: Id,
  parentId: Id.nullable(),
  name: z.string(),
  status: TaskStatus,
  note: z.string(),
  assigneeId: Id.nullable(),
  assignedBy: Id.nullable(),
  folders: z.array(z.string()),
  hosts: z.array(z.string()),
  tools: z.array(z.string()),
});
export type Task = z.infer<typeof Task>;
