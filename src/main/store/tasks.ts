import type { Task } from '../../shared/task.ts';
import type { Store } from './database.ts';

type List = 'folders' | 'hosts' | 'tools';

const mapLists = <From, To>({ folders, hosts, tools }: Record<List, From>, map: (list: From) => To) => ({
  folders: map(folders),
  hosts: map(hosts),
  tools: map(tools),
});

/** A parent comes before its children. */
export const listTasks = (store: Store, companyId: string): Task[] =>
  store
    .all<Omit<Task, List> & Record<List, string>>(
      `SELECT id, parent_id AS parentId, name, status, note, assignee_id AS assigneeId, assigned_by AS assignedBy,
         folders, hosts, tools FROM tasks WHERE company_id = ? ORDER BY rowid`,
      companyId,
    )
    .map((row) => ({ ...row, ...mapLists(row, (list) => JSON.parse(list) as string[]) }));

/** A task keeps the parent that it was made under, so the tree can have no cycle. */
export function saveTask(store: Store, companyId: string, task: Task): Task {
  store.run(
    `INSERT INTO tasks (id, company_id, parent_id, name, status, note, assignee_id, assigned_by, folders, hosts, tools)
     VALUES (:id, :companyId, :parentId, :name, :status, :note, :assigneeId, :assignedBy, :folders, :hosts, :tools)
     ON CONFLICT (id) DO UPDATE SET name = :name, status = :status, note = :note, assignee_id = :assigneeId,
       assigned_by = :assignedBy, folders = :folders, hosts = :hosts, tools = :tools`,
    { ...task, ...mapLists(task, (list) => JSON.stringify(list)), companyId },
  );
  return task;
}

export function deleteTask(store: Store, { id }: Task) {
  store.run('DELETE FROM tasks WHERE id = ?', id);
}
