// A terminal signals its whole foreground group. bubblewrap would die of a Ctrl+C that the program inside handles.
import { spawnSync } from 'node:child_process';
import { systemProgram } from './network/system-program.ts';

const SIGNALS = ['INT', 'QUIT', 'TERM', 'HUP'];

/**
 * For a program, the `lines` with which the wrapper has bubblewrap ignore these signals, and the words `before` the
 * program that restore them. `hasOwnSession` says that the terminal's signals do not reach the program by themselves.
 */
export function signalsFor(mode: string, hasOwnSession: boolean): { lines: string[]; before: string[] } {
  if (mode !== 'program' || process.platform !== 'linux') return { lines: [], before: [] };
  const [env, restore] = [systemProgram('env'), `--default-signal=${SIGNALS.join(',')}`];
  // A shell cannot restore a signal that was ignored when it started, and neither can an old `env`.
  if (spawnSync(env, [restore, env], { env: {}, stdio: 'ignore' }).status !== 0) return { lines: [], before: [] };
  return {
    lines: [`_ignored=(${SIGNALS.join(' ')})`, ...(hasOwnSession ? [] : ['_shares_terminal=1'])],
    before: [env, restore],
  };
}
