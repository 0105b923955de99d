import type { Reach } from '../../../shared/effect.ts';
import type { Summary } from '../../../shared/messages/effects.ts';
import type { Traits } from './traits.ts';

/** What each kind of command reaches, unless its entry says otherwise. */
const REACH_OF: Partial<Record<Summary, Reach>> = {
  installs: { downloads: true, writes: true },
  fetches: { downloads: true, writes: true },
  runs_package: { downloads: true, writes: true },
  runs_task: { writes: true },
  stages: { writes: true },
  commits: { writes: true },
  changes_repository: { writes: true },
  discards_work: { writes: true },
  changes_files: { writes: true },
  configures: { writes: true },
  pushes: { needsOutside: true, sends: true },
  overwrites_remote: { needsOutside: true, sends: true },
  publishes: { needsOutside: true, sends: true },
  changes_github: { needsOutside: true, sends: true },
  runs_elsewhere: { needsOutside: true, sends: true },
  runs_container: { needsOutside: true },
  runs_as_admin: { needsOutside: true },
  stops_processes: { needsOutside: true },
  changes_system: { needsOutside: true },
};

const REACHES = ['needsOutside', 'runsProjectCode', 'sends', 'downloads', 'writes'] as const;

const RUNS_CODE: (Summary | undefined)[] = ['runs_task', 'runs_script', 'runs_code', 'runs_package', 'opens_shell'];

/** `git stash push` sends nothing. */
const LOCAL_ONLY: (Summary | undefined)[] = ['changes_repository', 'changes_system'];

const SENDING_VERB = /(^|[:.])(publish|push|deploy|upload|dcommit|yank)($|[:A-Z-])/;
const DOWNLOADING_VERB =
  /^(install|reinstall|clean-install|install-test|i|add|require|update|upgrade|restore|download|fetch|pull|clone|sync|search|deps\.get|dependency:\S+)$/;
const WRITING_VERB = /^(clean|prune|gc|uninstall|remove)$/;

/** For a command that no table lists, its first words say whether it uses the network: `mvn deploy`, `pod install`. */
function reachOfVerbs(verbs: readonly string[], isUnlistedSubcommand: boolean): Reach {
  if (verbs.some((verb) => SENDING_VERB.test(verb))) return { sends: true };
  // An unlisted subcommand may be a group, as in `uv python install`.
  const leading = verbs.slice(0, isUnlistedSubcommand ? 2 : 1);
  if (leading.some((verb) => DOWNLOADING_VERB.test(verb))) return { downloads: true, writes: true };
  return leading.some((verb) => WRITING_VERB.test(verb)) ? { writes: true } : {};
}

/**
 * Combines the traits that were set for a command, from the program's entry to the last flag.
 * The last explicit value wins. A summary's defaults still count after a later summary has replaced it.
 */
export function reachOf(
  history: readonly Traits[],
  final: Traits,
  verbs: readonly string[],
  isUnlistedSubcommand = false,
): Reach {
  const stated = (key: keyof Reach | 'callsService') => history.findLast((traits) => key in traits)?.[key];
  const { nature = 'other', opaque, sensitive } = final;
  const callsService = stated('callsService');
  const hasRunCode = history.some((traits) => traits.nature === 'task' || RUNS_CODE.includes(traits.does));
  const mayRunCode = nature === 'other' && (hasRunCode || (stated('runsProjectCode') ?? !callsService));
  const isUnknown = mayRunCode || (isUnlistedSubcommand && nature === 'other' && !LOCAL_ONLY.includes(final.does));
  const guessed = isUnknown && !callsService ? reachOfVerbs(verbs, isUnlistedSubcommand) : {};
  const implied = (key: keyof Reach) => guessed[key] ?? history.some(({ does }) => does && REACH_OF[does]?.[key]);
  const isPlain = nature === 'reads' || nature === 'free';
  const reach: Reach = {
    needsOutside: stated('needsOutside') ?? (callsService || implied('needsOutside')),
    runsProjectCode: opaque || sensitive === 'runs_program' || nature === 'task' || mayRunCode,
    sends: stated('sends') ?? ((callsService && !isPlain) || implied('sends')),
    downloads: stated('downloads') ?? (callsService || implied('downloads')),
    writes: stated('writes') ?? (nature === 'task' || (!isPlain && implied('writes'))),
  };
  const held: Reach = {};
  for (const key of REACHES) if (reach[key]) held[key] = true;
  return held;
}
