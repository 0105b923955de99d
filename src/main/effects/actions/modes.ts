import type { Argument } from '../argument.ts';
import { isHarmlessAssignment, isRoutineVariable, type Assignment } from '../shell/variables.ts';
import { changesAction } from './vocabulary.ts';

const NAMES_ENVIRONMENT = /_ENV$/;
const LOCAL_ENVIRONMENT = /^(dev|development|test|testing|local)$/;

function isMode({ name, value }: Assignment): boolean {
  if (!isHarmlessAssignment(name, value)) return false;
  return NAMES_ENVIRONMENT.test(name) ? !LOCAL_ENVIRONMENT.test(value.text) : !isRoutineVariable(name);
}

/**
 * The assignments that need no permission but may switch what a command does, as `DRY_RUN=1` and `RAILS_ENV=production`
 * do. Of the variables set earlier on the line, only those count whose name says so.
 */
export function modesOf(assignments: Assignment[], variables: ReadonlyMap<string, Argument> = new Map()) {
  const earlier = [...variables]
    .filter(([name]) => NAMES_ENVIRONMENT.test(name) || changesAction(`--${name}`, false))
    .map(([name, value]) => ({ name, value }));
  const modes = [...earlier, ...assignments].filter(isMode).map(({ name, value }) => `${name}=${value.text}`);
  return modes.length > 0 ? [...new Set(modes)].sort() : undefined;
}
