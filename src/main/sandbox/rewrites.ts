// Git goes on when it cannot replace a file, so in the sandbox it would leave a checkout half done, and the next commit
// would undo the other half. A command that would replace a protected file therefore runs outside.
import type { Effect, FileEffect } from '../../shared/effect.ts';
import { segmentsOf } from '../../shared/paths.ts';
import { ruleOpinions, rememberedOpinions } from '../chain/clauses.ts';
import { rootHolding, type Situation } from '../chain/situation.ts';
import { pathEffects } from '../effects/files.ts';
import type { Place } from '../effects/place.ts';
import { commandsIn } from './placement.ts';
import { LOADED_FROM_THE_TOP } from './protect.ts';
import { isControlPath } from './protected-paths.ts';

/** Limits the commands of a line that git is asked about. */
const MOST_COMMANDS = 10;
/** With more writes than this, a question shows some of them and cannot be remembered. */
const MOST_WRITES = 40;

function isClosedByRule(path: string, situation: Situation): boolean {
  const write = { permissionType: 'FileAccess', access: 'write', summary: 'writes_file' } as const;
  const effect: FileEffect = { ...write, resource: path, named: path };
  const opinions = [...ruleOpinions(effect, situation), ...rememberedOpinions(effect, situation)];
  return opinions.some(({ result }) => result !== 'Allowed');
}

function isProtected(path: string, situation: Situation): boolean {
  const root = rootHolding(path, situation.projects);
  if (root === undefined) return false;
  const relative = path.slice(root.length);
  return (
    LOADED_FROM_THE_TOP.includes(segmentsOf(relative)[0] ?? '') ||
    isControlPath(relative) ||
    isClosedByRule(path, situation)
  );
}

/** Marks such commands as needing the outside, and returns their writes, since confined code may have made the commit. */
export async function protectedRewrites(
  effects: readonly Effect[],
  situation: Situation,
  place: Place,
): Promise<Effect[]> {
  const writes: Effect[] = [];
  const commands = commandsIn(effects).filter(({ rewrites }) => rewrites);
  for (const command of commands.slice(0, MOST_COMMANDS)) {
    const paths = ((await command.rewrites?.()) ?? []).filter((path) => isProtected(path, situation));
    if (paths.length > 0) command.needsOutside = true;
    if (paths.length > MOST_WRITES) command.onceOnly = true;
    const closedFirst = [...paths.filter((path) => isClosedByRule(path, situation)), ...paths];
    const own = [...new Set(closedFirst)]
      .slice(0, MOST_WRITES)
      .flatMap((path) => pathEffects(path, { access: 'write' }, place));
    writes.push(...own.map((effect) => ({ ...effect, via: command })));
  }
  return writes;
}
