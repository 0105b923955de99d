import type { Command } from 'commander';
import { API } from '../../shared/api/index.ts';
import { board } from '../board.ts';
import { jsonCommand, type JsonOption } from '../json-option.ts';
import { print } from '../output.ts';

const setDenyAll = (denyAll: boolean, outcome: string) => async (options: JsonOption) =>
  print(options, await board(API.instance.changeSettings, { body: { denyAll } }), () => console.log(outcome));

export function addPauseCommands(program: Command) {
  jsonCommand(program, 'pause', 'Deny every request until "assent resume"').action(
    setDenyAll(true, 'Assent is denying every request. Run "assent resume" to end that.'),
  );
  jsonCommand(program, 'resume', 'Decide requests as usual again').action(
    setDenyAll(false, 'Assent decides requests as usual.'),
  );
}
