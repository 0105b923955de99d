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

const RUNS_CODE: (Summary | undefined)[] = ['runs_task', 'runs_script', 'runs_code', 'runs_package', 'opens_shell'];

/**
 * Combines the traits that were set for a command, from the program's entry to the last flag.
 * The last explicit value wins. A summary's defaults still count after a later summary has replaced it.
 */
export function reachOf(history: readonly Traits[], final: Traits): Reach {
  const stated = (key: keyof Reach | 'callsService') => history.findLast((traits) => key in traits)?.[key];
  const implied = (key: keyof Reach) => history.some(({ does }) => does && REACH_OF[does]?.[key]);
  const { nature = 'other', opaque, sensitive } = final;
  const callsService = stated('callsService');
  const hasRunCode = history.some((traits) => traits.nature === 'task' || RUNS_CODE.includes(traits.does));
  const mayRunCode = nature === 'other' && (hasRunCode || (stated('runsProjectCode') ?? !callsService));
  const isPlain = nature === 'reads' || nature === 'free';
  const reach: Reach = {
    needsOutside: stated('needsOutside') ?? (callsService || implied('needsOutside')),
    runsProjectCode: opaque || sensitive === 'runs_program' || nature === 'task' || mayRunCode,
    sends: stated('sends') ?? ((callsService && !isPlain) || implied('sends')),
    downloads: stated('downloads') ?? (callsService || implied('downloads')),
    writes: stated('writes') ?? (nature === 'task' || (!isPlain && implied('writes'))),
  };
  return Object.fromEntries(Object.entries(reach).filter(([, value]) => value));
}
