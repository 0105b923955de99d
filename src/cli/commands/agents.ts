import { Argument, type Command } from 'commander';
import type { Agent } from '../../shared/agent.ts';
import { API } from '../../shared/api/index.ts';
import { Stance } from '../../shared/stance.ts';
import { board } from '../board.ts';
import { jsonCommand, type JsonOption } from '../json-option.ts';
import { explainNotFound } from '../not-found.ts';
import { refuseAgents } from '../only-people.ts';
import { print, printTable } from '../output.ts';

function printAgents({ beings }: { beings: Agent[] }) {
  if (beings.length === 0) return console.log('No agents yet. Run "assent connect", or "assent agents add <name>".');
  printTable(
    ['ID', 'CURATOR', 'STANCE', 'LAST CALLED', 'NAME'],
    beings.map(({ id, isCurator, stance, lastCalledAt, name }) => [
      id,
      isCurator ? 'yes' : 'no',
      stance,
      lastCalledAt ?? 'never',
      name,
    ]),
  );
}

const STANCES: Record<Stance, string> = {
  guard: 'Assent decides every call.',
  dangerous: 'Assent decides what is denied or sensitive, and the client decides the rest. Commands are not confined.',
  watch: 'Assent only records what it would have done. Your deny rules do not hold, and commands are not confined.',
};

const explainNoAgent = explainNotFound('No agent has that name or id. "assent agents" lists them.');

export function addAgentsCommand(program: Command) {
  const agents = program.command('agents').description('List, add and remove agents, and set their stances');
  jsonCommand(agents, 'list', 'List the agents', { isDefault: true }).action(async (options: JsonOption) =>
    print(options, await board(API.agents.list), printAgents),
  );
  jsonCommand(agents, 'add <name>', 'Add an agent, and print its key once')
    .option('--curator', 'let it ask a person; otherwise whatever is not allowed is denied')
    .action(async (name: string, options: JsonOption & { curator?: boolean }) => {
      const made = await board(API.agents.add, { body: { name, isCurator: options.curator ?? false } });
      print(options, made, ({ id, key }) => console.log(`Added agent ${id}\nIts key (shown only now): ${key}`));
    });
  jsonCommand(agents, 'stance <name-or-id>', "Set how much of a connected client's work Assent decides")
    .addArgument(new Argument('<stance>').choices(Stance.options))
    .addHelpText('after', ['', ...Stance.options.map((each) => `${each.padEnd(11)}${STANCES[each]}`)].join('\n'))
    .action(async (id: string, stance: Stance, options: JsonOption) => {
      refuseAgents();
      const agent = await board(API.agents.change, { params: { id }, body: { stance } }).catch(explainNoAgent);
      print(options, agent, () => console.log(STANCES[stance]));
    });
  jsonCommand(agents, 'remove <name-or-id>', 'Delete an agent, with its keys and its rules').action(
    async (id: string, options: JsonOption) => {
      await board(API.agents.delete, { params: { id } }).catch(explainNoAgent);
      print(options, { removed: id }, () => console.log('Removed.'));
    },
  );
}
