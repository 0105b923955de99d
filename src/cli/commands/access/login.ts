import { hostname } from 'node:os';
import type { Command } from 'commander';
import type { NewKey } from '../../../shared/agent.ts';
import { AssentError, invalid } from '../../../shared/errors.ts';
import { replyOf } from '../../../shared/reply.ts';
import { BY_CONFIRMATION, streamFromBoard } from '../../board.ts';
import { forgetLogin, savedLogin, saveLogin } from '../../saved-login.ts';

function refuseRemote() {
  if (process.env.ASSENT_URL)
    throw invalid("A login is for this machine's gate. For the one at ASSENT_URL, set ASSENT_BOARD_KEY.");
}

async function revoke({ id, key }: NewKey) {
  const call = { method: 'DELETE', path: `/api/keys/${id}`, headers: { authorization: `Bearer ${key}` } } as const;
  await streamFromBoard(call, replyOf).catch((error: unknown) => {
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
      const made = await streamFromBoard(
        { method: 'POST', path: '/api/keys', body, headers: BY_CONFIRMATION },
        replyOf<NewKey & { expiresAt: string }>,
      );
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
