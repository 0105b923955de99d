// Git goes on when it cannot replace a file, so in the sandbox it would leave a checkout half done, and the next commit
// would undo the other half. A command that would replace a protected file therefore runs outside, after a question.
import type { Effect, FileEffect } from '../../shared/effect.ts';
import { mayBeWithin, segmentsOf } from '../../shared/paths.ts';
import { rememberedOpinions, ruleOpinions } from '../chain/clauses.ts';
import { rootHolding, type Situation } from '../chain/situation.ts';
import { pathEffects } from '../effects/files.ts';
import type { Place } from '../effects/place.ts';
import { commandsIn } from './placement.ts';
import { LOADED_FROM_THE_TOP } from './protect.ts';
import { isControlPath } from './protected-paths.ts';

/** Limits the commands of a line that git is asked about, and the writes that a question shows for each. */
const [MOST_COMMANDS, MOST_WRITES] = [10, 40];

function isClosedByRule(path: string, situation: Situation): boolean {
  const write = { permissionType: 'FileAccess', access: 'write', summary: 'writes_file' } as const;
  const effect: FileEffect = { ...write, resource: path, named: path };
  const opinions = [...ruleOpinions(effect, situation), ...rememberedOpinions(effect, situation)];
  return opinions.some(({ result }) => result !== 'Allowed');
}

function isProtected(path: string, { projects }: Situation, { machine, isScratch }: Place): boolean {
  const root = rootHolding(path, projects);
  // The rest of a checkout around a project is read-only.
  if (root === undefined) return !isScratch(path);
  const relative = path.slice(root.length);
  return (
    LOADED_FROM_THE_TOP.includes(segmentsOf(relative)[0] ?? '') ||
    isControlPath(relative) ||
    (machine.relocations?.(root, 'write') ?? []).some((each) => each.path !== root && mayBeWithin(path, each.path))
  );
}

/**
 * Marks such commands, and returns their writes to be judged, since confined code may have made the commit. `unclear`
 * are the commands of which that cannot be known, which only the sandbox can hold.
 */
export async function protectedRewrites(effects: readonly Effect[], situation: Situation, place: Place) {
  const writes: Effect[] = [];
  const line = commandsIn(effects);
  const commands = line.filter(({ rewrites, cwd }) => rewrites && cwd && rootHolding(cwd, situation.projects));
  const hasLoop = line.some(({ resource }) => /^(for|select|while|until)$/.test(resource));
  const unclear = commands.slice(MOST_COMMANDS);
  for (const command of commands.slice(0, MOST_COMMANDS)) {
    const { paths: all = [], isComplete } = (await command.rewrites?.()) ?? {};
    const earlier = hasLoop ? line : line.slice(0, line.indexOf(command));
    if (!isComplete || earlier.some(({ movesRefs }) => movesRefs)) unclear.push(command);
    const paths = new Set([
      ...all.filter((path) => isClosedByRule(path, situation)),
      ...all.filter((path) => isProtected(path, situation, place)),
    ]);
    // No answer is remembered, since the rest of the line leaves the sandbox too.
    if (paths.size > 0) Object.assign(command, { needsOutside: true, onceOnly: true });
    const own = [...paths].slice(0, MOST_WRITES).flatMap((path) => pathEffects(path, { access: 'write' }, place));
    writes.push(...own.map((effect) => ({ ...effect, via: command })));
  }
  return { writes, unclear };
}
