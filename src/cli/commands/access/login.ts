import { hostname } from 'node:os';
import type { Command } from 'commander';
import type { NewKey } from '../../../shared/agent.ts';
import { API } from '../../../shared/api/index.ts';
import { AssentError } from '../../../shared/errors.ts';
import { BY_CONFIRMATION, board } from '../../board.ts';
import { forgetLogin, savedLogin, saveLogin } from '../../saved-login.ts';
import { bearer } from '../../transport.ts';

function refuseRemote() {
  if (process.env.ASSENT_URL)
    throw new Error("A login is for this machine's gate. For the one at ASSENT_URL, set ASSENT_BOARD_KEY.");
}

async function revoke({ id, key }: NewKey) {
  await board(API.keys.revoke, { params: { id }, headers: bearer(key) }).catch((error: unknown) => {
    const hasEnded = error instanceof AssentError && error.code === 'unauthorized';
    if (!hasEnded) throw error;
  });
}

export function addLoginCommands(program: Command) {
  program
    .command('login')
    .description('Confirm once in Assent, and keep a board key so that later commands need no confirming')
    .option('--days <number>', 'how long the key lasts', Number, 30)
    .action(async ({ days }: { days: number }) => {
      refuseRemote();
      const earlier = savedLogin();
      const body = { name: `Command line on ${hostname()}`.slice(0, 100), days };
      const made = await board(API.keys.add, { body, headers: BY_CONFIRMATION });
      saveLogin(made);
      if (earlier) await revoke(earlier);
      console.log(
        `Logged in until ${made.expiresAt.slice(0, 10)}. The key is in the data folder; "assent logout" revokes it.`,
      );
    });
  program
    .command('logout')
    .description('Revoke the key that "assent login" kept, and delete it')
    .action(async () => {
      refuseRemote();
      const login = savedLogin();
      if (login) await revoke(login);
      forgetLogin();
      console.log(login ? 'Logged out.' : 'You were not logged in.');
    });
}
