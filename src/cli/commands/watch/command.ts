import type { Command } from 'commander';

export function addWatchCommand(program: Command) {
  program
    .command('watch')
    .description('Show questions as they come, and answer them in this terminal')
    .addHelpText(
      'after',
      `
It uses ASSENT_BOARD_KEY or the key from "assent login". With neither, you confirm once in Assent,
so run "assent login" before you leave. Over SSH: ssh -t HOST assent watch`,
    )
    .action(async () => (await import('./watch.ts')).watch());
}
