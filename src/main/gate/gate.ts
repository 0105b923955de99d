import { ApprovalQueue } from '../approvals/queue.ts';
import { maintainAudit } from '../audit/upkeep.ts';
import { RememberedAnswers } from '../chain/remembered.ts';
import { ScriptRunner } from '../chain/script/script-runner.ts';
import type { OwnPlaces } from '../chain/situation.ts';
import { localMachine, realPath, type Machine } from '../effects/machine.ts';
import { SignInLinks } from '../identity/sign-in-links.ts';
import { ensureFounded, type Founding } from '../store/companies.ts';
import { dataFolder, type DataFolder } from '../store/data-folder.ts';
import { claimDataFolder } from '../store/folder-lock.ts';
import { openStore, type Store } from '../store/database.ts';
import { gateClock } from './clock.ts';
import { LiveEvents } from './events.ts';
import { APP_ROOT, programPlaces } from './installation.ts';
import { SNAPSHOT_TOPICS, Snapshots } from './snapshots.ts';

export interface GateOptions {
  /** The data folder; else `ASSENT_HOME`, else `~/.assent`. */
  folder?: string;
  /** The user's home folder. */
  home?: string;
  now?: () => number;
}

/** The running gate's parts. What is done with them lives in the modules beside this one. */
export interface Gate {
  folder: DataFolder;
  /** The folder that holds `package.json`, `out` and `resources`. */
  appRoot: string;
  store: Store;
  founding: Founding;
  machine: Machine;
  own: OwnPlaces;
  now: () => number;
  events: LiveEvents;
  snapshots: Snapshots;
  remembered: RememberedAnswers;
  approvals: ApprovalQueue;
  script: ScriptRunner;
  signInLinks: SignInLinks;
  /** Set once the gate listens. */
  url?: string;
  /** Registers work for `close`, which does the latest first. */
  onClose(release: () => unknown): void;
  /** Denies what waits, lets those answers leave, then lets go of everything. */
  close(): Promise<void>;
}

export function openGate({ folder: path, home, now: givenClock }: GateOptions = {}): Gate {
  const folder = dataFolder(path);
  const releases: (() => unknown)[] = [claimDataFolder(folder)];
  let store: Store;
  let now: () => number;
  try {
    store = openStore(folder.database);
    releases.push(() => store.close());
    now = givenClock ?? gateClock(store);
  } catch (error) {
    for (const release of releases.reverse()) release();
    throw error;
  }

  const machine = localMachine(home);
  const events = new LiveEvents();
  const snapshots = new Snapshots(store);
  const script = new ScriptRunner();
  const approvals = new ApprovalQueue(now, (companyId) => events.publish({ topic: 'approvals', companyId }));
  // A last look at the clock leaves its mark for the next start.
  releases.push(now, () => script.close());

  events.subscribe(({ topic }) => {
    if (SNAPSHOT_TOPICS.includes(topic)) snapshots.drop();
    if (topic !== 'approvals' && topic !== 'audit') void approvals.review();
  });

  const real = (each: string) => realPath(each, machine.disk);
  const gate: Gate = {
    folder,
    appRoot: APP_ROOT,
    store,
    founding: ensureFounded(store),
    machine,
    own: {
      dataFolder: real(folder.path),
      programFolders: programPlaces().map(real),
      ports: [],
      hosts: [],
    },
    now,
    events,
    snapshots,
    remembered: new RememberedAnswers(now),
    approvals,
    script,
    signInLinks: new SignInLinks(now),
    onClose: (release) => void releases.push(release),
    async close() {
      approvals.close();
      await new Promise(setImmediate);
      for (const release of releases.splice(0).reverse()) await release();
    },
  };
  maintainAudit(gate);
  return gate;
}
