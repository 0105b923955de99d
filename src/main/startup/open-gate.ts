import { LiveEvents } from '../../shared/events.ts';
import { createApp } from '../api/app.ts';
import { Callers } from '../api/callers.ts';
import { openDoor } from '../api/door.ts';
import { agentRoutes } from '../api/routes/agents.ts';
import { approvalRoutes } from '../api/routes/approvals.ts';
import { auditRoutes } from '../api/routes/audit.ts';
import { clientRoutes } from '../api/routes/clients.ts';
import { companyRoutes } from '../api/routes/company.ts';
import { instanceRoutes } from '../api/routes/instance.ts';
import { keyRoutes } from '../api/routes/keys.ts';
import { mcpRoutes } from '../api/routes/mcp.ts';
import { permissionRoutes } from '../api/routes/permissions.ts';
import { policyRoutes } from '../api/routes/policy.ts';
import { projectRoutes } from '../api/routes/projects.ts';
import { repositoryRuleRoutes } from '../api/routes/repository-rules.ts';
import { ruleRoutes } from '../api/routes/rules.ts';
import { runRoutes, taskRoutes } from '../api/routes/runs.ts';
import { scanRoutes } from '../api/routes/scan.ts';
import { sandboxRoutes } from '../api/routes/sandbox.ts';
import { sessionRoutes } from '../api/routes/sessions.ts';
import { invitationRoutes, signInRoutes } from '../api/routes/team.ts';
import { toolPermissionRoutes } from '../api/routes/tool-permissions.ts';
import { undoRoutes } from '../api/routes/undo.ts';
import { userRoutes } from '../api/routes/users.ts';
import { ApprovalQueue } from '../approvals/queue.ts';
import { RecentAllows } from '../approvals/recent-allows.ts';
import { AuditBrowser } from '../audit/browser.ts';
import { Changes } from '../audit/changes.ts';
import { AuditReader } from '../audit/reader.ts';
import { Recorder } from '../audit/recorder.ts';
import { maintainAudit } from '../audit/upkeep.ts';
import { RememberedAnswers } from '../chain/remembered.ts';
import { ScriptRunner } from '../chain/script/script-runner.ts';
import { Checkpoints } from '../checkpoints/checkpoints.ts';
import { LocalClients } from '../clients/connection/local.ts';
import { ClientWatch } from '../clients/connection/watch.ts';
import { SubagentSessions } from '../clients/subagent-sessions.ts';
import { clientOfProgram } from '../clients/registry.ts';
import { localMachine, realPath } from '../effects/machine.ts';
import { withRelocations } from '../effects/relocations.ts';
import { Scanner } from '../effects/search/scanner.ts';
import { Answers } from '../gate/answers.ts';
import { confirmer } from '../gate/confirm.ts';
import { connectionJudges } from '../gate/connections.ts';
import { Pipeline } from '../gate/pipeline.ts';
import { ProjectSandboxes } from '../gate/project-sandbox.ts';
import { Release, type ConnectionJudges } from '../gate/release.ts';
import { createRemoval } from '../gate/removal.ts';
import { StandingAnswers } from '../gate/standing-answers.ts';
import { SignInLinks } from '../identity/sign-in-links.ts';
import { Network, type DoorOpener } from '../network/network.ts';
import { openSocket } from '../network/socket.ts';
import { Snapshots } from '../rules/snapshots.ts';
import { Programs } from '../runs/programs.ts';
import { Runs } from '../runs/runs.ts';
import { Sandbox } from '../sandbox/sandbox.ts';
import { HistoryScan } from '../scan/scan.ts';
import { SessionBrowser } from '../sessions/browser.ts';
import { Sessions } from '../sessions/sessions.ts';
import { gateClock } from '../store/clock.ts';
import { ensureFounded } from '../store/companies.ts';
import { dataFolder, type DataFolder } from '../store/data-folder.ts';
import { openStore } from '../store/database.ts';
import { FolderKeeper } from '../store/folder-keeper.ts';
import { claimDataFolder } from '../store/folder-lock.ts';
import { Invitations } from '../team/invitations.ts';
import { Joining } from '../team/joining.ts';
import { Modes } from '../team/modes.ts';
import { SignIns } from '../team/sign-ins.ts';
import { APP_ROOT, programPlaces } from './installation.ts';

export interface GateOptions {
  /** The data folder; else `ASSENT_HOME`, else `~/.assent`. */
  folder?: string;
  /** The user's home folder. */
  home?: string;
  now?: () => number;
}

/** Registers clean-up for `close`, which runs it in reverse order. */
type OnClose = (release: () => unknown) => void;

/** Locks the data folder, opens its database, and watches both. */
function openStorage(folder: DataFolder, options: GateOptions, events: LiveEvents, onClose: OnClose) {
  const lock = claimDataFolder(folder);
  onClose(() => lock.release());
  const store = openStore(folder.database);
  onClose(() => store.close());
  const now = options.now ?? gateClock(store);
  // Persist the time on close, to detect a clock set back.
  onClose(now);
  const founding = ensureFounded(store);
  store.ruleHits.recover();
  const announce = () => events.publish({ topic: 'settings' });
  const keeper = new FolderKeeper({ folder, lock, store, guard: store.guardFile(), announce });
  onClose(() => keeper.close());
  return { store, now, founding, keeper };
}

/** The one place where the gate's parts are constructed, each with what it needs. */
function assemble(folder: DataFolder, options: GateOptions, onClose: OnClose) {
  /** Registers a part to be closed with the gate. */
  function owned<Part extends { close(): unknown }>(part: Part): Part {
    onClose(() => part.close());
    return part;
  }
  const events = new LiveEvents();
  const { store, now, founding, keeper } = openStorage(folder, options, events, onClose);
  const machine = withRelocations(localMachine(options.home), () => clients.movedSettings);
  const source = { store, machine };

  // State in memory.
  const snapshots = new Snapshots(store);
  const remembered = new RememberedAnswers(now);
  const recentAllows = new RecentAllows(now);
  const approvals = new ApprovalQueue(now, (companyId) => events.publish({ topic: 'approvals', companyId }));
  const script = owned(new ScriptRunner());
  const scanner = owned(new Scanner());

  // Changes and the audit log.
  const recorder = new Recorder(store, events);
  const changes = new Changes(store, events, {
    invalidate() {
      snapshots.drop();
      recentAllows.drop('mcpCall', ({ decision }) => decision.reason !== 'answered');
    },
    rejudge: () => void approvals.review(),
  });
  const auditReader = owned(new AuditReader(store));
  onClose(maintainAudit(store, auditReader, events, () => snapshots.settings));

  // The port.
  const opener: DoorOpener = (where, tls) => openDoor(app, { network, callers, events }, where, tls);
  const network: Network = owned(new Network(store, events, opener));

  // Judging a request, and running what is allowed.
  const real = (path: string) => realPath(path, machine.disk);
  const ownFolders = { dataFolder: real(folder.path), programFolders: programPlaces().map(real) };
  const ownPlaces = () => ({ ...ownFolders, ...network.own });
  const limits = () => snapshots.settings;
  const checkpoints = owned(new Checkpoints({ folder: folder.path, home: machine.home, store, now, limits }));
  const environment = process.env;
  const sandbox = owned(new Sandbox({ dataFolder: ownFolders.dataFolder, appRoot: APP_ROOT, machine, environment }));
  const sessions = owned(new Sessions({ ...source, events, snapshots, remembered, sandbox, checkpoints }));
  const release = new Release({ checkpoints, sandbox, recorder, sessions, judgeFor: (...call) => judgeFor(...call) });
  const pipeline = new Pipeline({
    ...{ store, machine, now, snapshots, remembered, script, scanner, ownPlaces, sandbox, checkpoints },
    ...{ approvals, recentAllows, recorder, release, sessions },
  });
  const { home } = machine;
  const judgeFor: ConnectionJudges = connectionJudges({ store, now, recorder, pipeline, home, environment });

  // Answers.
  const isTeamMode = () => network.isTeamMode;
  const answers = new Answers({ ...source, now, isTeamMode, changes, approvals, remembered, recentAllows });
  const standing = new StandingAnswers({ ...source, remembered, recentAllows });
  const removal = createRemoval(store, answers, standing);
  const proposals = { ...source, now, snapshots, approvals, recorder };

  // People, clients and runs.
  const signInLinks = new SignInLinks(now);
  const signIns = new SignIns({ store, now, network, changes, recorder, signInLinks });
  const invitations = new Invitations({ ...source, now, founding, network });
  const announce = (companyId: string) => events.publish({ topic: 'access', companyId });
  const isAway = () => snapshots.settings.away;
  const clients: LocalClients = new LocalClients({ ...source, now, folder, appRoot: APP_ROOT, sandbox, isAway });
  const { launcherOf } = clients;
  const log = new AuditBrowser(store, auditReader);
  const programs = new Programs({ ...source, now, pipeline, sandbox });
  const sandboxes = new ProjectSandboxes({ ...source, pipeline, snapshots, sandbox, checkpoints, log, launcherOf });
  const scan = owned(
    new HistoryScan({ ...source, now, snapshots, remembered, ownPlaces, sandbox, checkpoints, clients }),
  );

  // The API.
  const routes = [
    ...permissionRoutes({ ...source, launcherOf }, pipeline, proposals, { ...source, changes, pipeline, removal }),
    ...clientRoutes(
      { ...source, now, pipeline, recentAllows, sandbox, checkpoints, sessions, subagents: new SubagentSessions() },
      clients,
      changes,
    ),
    ...mcpRoutes({ pipeline, recentAllows }, { ...source, changes, standing, recentAllows }, { pipeline, proposals }),
    ...approvalRoutes(answers, standing, store, changes),
    ...ruleRoutes({ ...source, now, snapshots, evaluate: pipeline.evaluate }, changes),
    ...repositoryRuleRoutes(source, snapshots),
    ...scanRoutes(source, scan, changes, events),
    ...policyRoutes({ ...source, now, snapshots, evaluate: pipeline.evaluate }, script, changes),
    ...auditRoutes(source, now, log, auditReader),
    ...sessionRoutes(new SessionBrowser({ store, sessions, approvals, checkpoints })),
    ...undoRoutes(checkpoints, changes),
    ...sandboxRoutes(sandbox, sandboxes, programs),
    ...toolPermissionRoutes(store),
    ...agentRoutes(store, removal),
    ...projectRoutes(source, removal),
    ...keyRoutes(source, now, changes),
    ...runRoutes(new Runs({ ...source, now, changes, announce, clientOfProgram, programs })),
    ...taskRoutes(source),
    ...companyRoutes(source, changes),
    ...userRoutes(source, now, founding, invitations, changes),
    ...signInRoutes(network, signIns, new Joining({ store, changes, invitations, signIns })),
    ...invitationRoutes(invitations),
    ...instanceRoutes(store, changes, network, approvals, new Modes({ store, now, founding, network, changes })),
  ];
  const callers: Callers = new Callers({ ...source, now, founding, network, signIns, approvals, standing, recorder });
  const app = createApp(
    routes,
    { callers, changes, confirm: confirmer(store, founding, approvals, snapshots) },
    network,
    APP_ROOT,
  );

  async function listenOnSocket() {
    const door = await openSocket(folder.socket, opener);
    keeper.restoreSocket = door.restore;
    onClose(() => {
      keeper.restoreSocket = undefined;
      return door.close();
    });
    owned(new ClientWatch(events, clients.healthFiles));
    const refreshing = clients.refreshHooks();
    onClose(() => refreshing);
  }

  return {
    ...{ folder, store, machine, founding, now, events, snapshots, approvals, auditReader },
    ...{ pipeline, sandbox, checkpoints, network, signInLinks, invitations, clients, routes, app, listenOnSocket },
  };
}

/** Opens the data folder and constructs the gate. It listens nowhere yet. */
export function openGate(options: GateOptions = {}) {
  const releases: (() => unknown)[] = [];
  const onClose: OnClose = (release) => void releases.push(release);
  try {
    const parts = assemble(dataFolder(options.folder), options, onClose);
    /** Denies the waiting questions, lets those replies be sent, then releases everything. */
    async function close() {
      parts.approvals.close();
      await new Promise(setImmediate);
      for (const release of releases.splice(0).reverse()) await release();
    }
    return { ...parts, onClose, close };
  } catch (error) {
    for (const release of releases.reverse()) release();
    throw error;
  }
}
