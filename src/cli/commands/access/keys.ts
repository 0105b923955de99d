import type { Command } from 'commander';
import type { AgentKey, KeyInfo, MadeCredential } from '../../../shared/agent.ts';
import { API } from '../../../shared/api/index.ts';
import { board } from '../../board.ts';
import { companyCommand, listingCommand, removalCommand, type CompanyOptions, type Listing } from '../../listing.ts';
import { print, printTable } from '../../output.ts';
import { scopeOf, withScopeOptions, type ScopeOptions } from './scope-options.ts';

const KEY_COLUMNS: Listing<KeyInfo>['columns'] = {
  NAME: ({ name }) => name,
  'LAST USED': ({ lastUsedAt }) => lastUsedAt,
  ENDS: ({ revokedAt, expiresAt }) => (revokedAt ? 'revoked' : expiresAt),
};

const BOARD_KEYS: Listing<KeyInfo> = {
  route: API.keys.list,
  empty: 'You have no board key. "assent login" makes one.',
  columns: { ID: ({ id }) => id, ...KEY_COLUMNS },
};

function printMade(heading: string, made: MadeCredential[]) {
  if (made.length === 0) return;
  console.log(heading);
  printTable(
    ['KIND', 'ID', 'FOR', 'NAME'],
    made.map(({ kind, id, holder, name }) => [kind.replace('_', ' '), id, holder, name || '-']),
  );
}

export function addBoardKeysCommand(program: Command) {
  const keys = listingCommand(program, 'board-keys', 'List your own keys, or revoke one', BOARD_KEYS);
  companyCommand(keys, 'revoke <id>', 'Revoke one of your keys, and list what was made with it')
    .option('--end-made', 'also end the keys, runs and invitations that were made with it')
    .action(async (id: string, options: CompanyOptions & { endMade?: boolean }) => {
      const body = { endMade: options.endMade };
      const reply = await board(API.keys.revokeAndList, { params: { id }, body, companyId: options.company });
      print(options, { id, ...reply }, ({ ended, remaining }) => {
        console.log('Done.');
        printMade('These were made with it, and have ended too:', ended);
        printMade('These were made with it, and still work:', remaining);
        if (remaining.length > 0) console.log(`To end them, run: assent board-keys revoke ${id} --end-made`);
      });
    });
}

const KEYS: Listing<AgentKey> = {
  route: API.keys.listForAgents,
  empty: 'No agent has a key yet.',
  columns: {
    ID: ({ id }) => id,
    AGENT: ({ agentName }) => agentName,
    SCOPE: ({ scope }) => scope.kind,
    ...KEY_COLUMNS,
  },
};

type KeyOptions = CompanyOptions & ScopeOptions & { name: string; days?: number; forCompany?: boolean };

export function addKeysCommand(program: Command) {
  const keys = listingCommand(program, 'keys', "List agents' keys, or make one that is held to a scope", KEYS);
  withScopeOptions(companyCommand(keys, 'add <agent>', 'Make a key, and print it this once'))
    .option('--name <name>', 'what it is for', 'Key')
    .option('--days <number>', 'how long it lasts (default: until revoked)', Number)
    .option('--for-company', "the company's default person answers for it, and not you")
    .action(async (agentId: string, options: KeyOptions) => {
      const { name, days, forCompany } = options;
      const made = await board(API.keys.addForAgent, {
        body: { beingId: agentId, name, days, forCompany, scope: scopeOf(options) },
        companyId: options.company,
      });
      print(options, made, ({ key }) => console.log(key));
    });
  removalCommand(keys, 'revoke', 'Revoke a key', API.keys.revokeForAgent);
}
