import { Argument, type Command } from 'commander';
import { API } from '../../shared/api/index.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Settings } from '../../shared/settings.ts';
import { board } from '../board.ts';
import { jsonCommand, type JsonOption } from '../json-option.ts';
import { print } from '../output.ts';

const describe = ({ away, awayHours, timeoutSeconds }: Settings) =>
  console.log(
    away
      ? `Away is on. New questions wait ${awayHours} h where the client can. "assent watch" answers them from a terminal.`
      : `Away is off. New questions wait ${timeoutSeconds} s.`,
  );

function hoursOf(text: string): number {
  const hours = /^\d+$/.test(text) ? Number(text) : 0;
  if (hours < 1 || hours > LIMITS.awayHours)
    throw new Error(`--hours is a whole number from 1 to ${LIMITS.awayHours}.`);
  return hours;
}

export function addAwayCommand(program: Command) {
  jsonCommand(program, 'away', 'Let questions wait for hours while you are away')
    .addArgument(new Argument('[state]').choices(['on', 'off']).default('on'))
    .option('--hours <number>', 'how long a question waits', hoursOf)
    .action(async (state: string, { hours, ...options }: JsonOption & { hours?: number }) => {
      const body = { away: state === 'on', awayHours: hours };
      print(options, await board(API.instance.changeSettings, { body }), describe);
    });
}
