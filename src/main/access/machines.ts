import type { AgentMachine } from '../../shared/agent.ts';
import { isWindowsPath } from '../../shared/paths.ts';
import type { OwnPlaces } from '../chain/situation.ts';
import { NO_DISK, SCRATCH_FOLDERS, type Machine } from '../effects/machine.ts';
import { folderPath } from '../effects/patterns.ts';
import { findAgent } from '../store/agents.ts';
import type { Store } from '../store/database.ts';

export interface FactSource {
  store: Store;
  /** The machine that the gate runs on. */
  machine: Machine;
}

/** For another machine, `own` is where Assent keeps its key and its program there. */
export type CallerMachine = Machine & { own?: Pick<OwnPlaces, 'dataFolder' | 'programFolders'> };

function remoteMachine(described: AgentMachine): CallerMachine {
  const home = folderPath(described.home, '/');
  const { dataFolder = '~/.assent', tempFolder = '~/AppData/Local/Temp', shortHome, programFolders = [] } = described;
  return {
    home,
    shortHome: shortHome && folderPath(shortHome, home),
    scratch: isWindowsPath(home) ? [...SCRATCH_FOLDERS, folderPath(tempFolder, home)] : SCRATCH_FOLDERS,
    disk: NO_DISK,
    isLocal: false,
    own: {
      dataFolder: folderPath(dataFolder, home),
      programFolders: programFolders.map((folder) => folderPath(folder, home)),
    },
  };
}

/** The machine that an agent's paths are on. It is stored with the agent, so no tunnel or header can make it local. */
export function machineOf({ store, machine }: FactSource, agentId: string | null | undefined): CallerMachine {
  if (!agentId) return machine;
  return store.cached(['machine', agentId], () => {
    const described = findAgent(store, agentId)?.machine;
    return described ? remoteMachine(described) : machine;
  });
}
