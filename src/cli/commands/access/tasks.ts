import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { API } from '../../../shared/api/index.ts';
import { TaskStatus, type Task } from '../../../shared/task.ts';
import {
  companyCommand,
  listingCommand,
  removalCommand,
  save,
  type CompanyOptions,
  type Listing,
} from '../../listing.ts';
import { collect } from '../../repeatable.ts';

const TASKS: Listing<Task> = {
  route: API.tasks.list,
  empty: 'No tasks yet. Add one with "assent tasks add NAME --folder FOLDER".',
  columns: {
    ID: ({ id }) => id,
    NAME: ({ name }) => name,
    STATUS: ({ status }) => status,
    REACHES: ({ folders, hosts, tools }) => [...folders, ...hosts, ...tools].join(', '),
  },
};

interface TaskOptions extends CompanyOptions, Partial<Record<'folder' | 'host' | 'tool', string[]>> {
  name?: string;
  parent?: string;
  /** False under `--no-agent`. */
  agent?: string | false;
  status?: TaskStatus;
}

const withReachOptions = (command: Command) =>
  command
    .option('--agent <name>', 'assign it to this agent, which then acts for you')
    .option('--folder <path>', 'a folder that it may touch; repeat for more', collect)
    .option('--host <host>', 'a host that it may reach; repeat for more', collect)
    .option('--tool <name>', 'a tool or data source that it may use; repeat for more', collect);

const changesOf = ({ name, agent, status, folder, host, tool }: TaskOptions) => ({
  name,
  status,
  assigneeId: agent === false ? null : agent,
  folders: folder?.map((path) => resolve(path)),
  hosts: host,
  tools: tool,
});

export function addTasksCommand(program: Command) {
  const tasks = listingCommand(program, 'tasks', 'Name the folders, hosts and tools that a piece of work needs', TASKS);
  withReachOptions(companyCommand(tasks, 'add <name>', 'Add a task'))
    .option('--parent <task>', 'put it under this task')
    .action((name: string, options: TaskOptions) =>
      save(TASKS, options, API.tasks.add, { body: { ...changesOf(options), name, parentId: options.parent } }),
    );
  withReachOptions(companyCommand(tasks, 'set <task>', 'Change a task; a list that you give replaces the old one'))
    .option('--no-agent', 'assign it to nobody')
    .option('--name <name>', 'a new name')
    .addOption(new Option('--status <status>').choices(TaskStatus.options))
    .action((task: string, options: TaskOptions) =>
      save(TASKS, options, API.tasks.change, { params: { id: task }, body: changesOf(options) }),
    );
  removalCommand(tasks, 'remove', 'Delete a task, and those under it', API.tasks.delete);
}
