import type { Command } from 'commander';
import type { Agent } from '../../shared/agent.ts';
import { API } from '../../shared/api/index.ts';
import { board } from '../board.ts';
import { jsonCommand, type JsonOption } from '../json-option.ts';
import { explainNotFound } from '../not-found.ts';
import { print, printTable } from '../output.ts';

function printAgents({ beings }: { beings: Agent[] }) {
  if (beings.length === 0) return console.log('No agents yet. Run "assent connect", or "assent agents add <name>".');
  printTable(
    ['ID', 'CURATOR', 'LAST CALLED', 'NAME'],
    beings.map(({ id, isCurator, lastCalledAt, name }) => [
      id,
      isCurator ? 'yes' : 'no',
      lastCalledAt ?? 'never',
      name,
    ]),
  );
}

export function addAgentsCommand(program: Command) {
  const agents = program.command('agents').description('List, add and remove agents');
  jsonCommand(agents, 'list', 'List the agents', { isDefault: true }).action(async (options: JsonOption) =>
    print(options, await board(API.agents.list), printAgents),
  );
  jsonCommand(agents, 'add <name>', 'Add an agent, and print its key once')
    .option('--curator', 'let it ask a person; otherwise whatever is not allowed is denied')
    .action(async (name: string, options: JsonOption & { curator?: boolean }) => {
      const made = await board(API.agents.add, { body: { name, isCurator: options.curator ?? false } });
      print(options, made, ({ id, key }) => console.log(`Added agent ${id}\nIts key (shown only now): ${key}`));
    });
  jsonCommand(agents, 'remove <name-or-id>', 'Delete an agent, with its keys and its rules').action(
    async (id: string, options: JsonOption) => {
      await board(API.agents.delete, { params: { id } }).catch(
        explainNotFound('No agent has that name or id. "assent agents" lists them.'),
      );
      print(options, { removed: id }, () => console.log('Removed.'));
    },
  );
}
