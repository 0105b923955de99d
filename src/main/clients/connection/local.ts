import { rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Agent } from '../../../shared/agent.ts';
import type { ClientId, ClientStatus, ConnectInput, DisconnectAllInput, RepairInput } from '../../../shared/clients.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { Obstacle } from '../../../shared/sandbox.ts';
import type { FactSource } from '../../access/machines.ts';
import { realPath, type Relocation } from '../../effects/machine.ts';
import { movedByVariables } from '../../effects/relocations.ts';
import { withdrawKey } from '../../identity/keys.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import { findAgent } from '../../store/agents.ts';
import type { DataFolder } from '../../store/data-folder.ts';
import { allProjectRoots, listProjects } from '../../store/projects.ts';
import { readSettings, writeSettings } from '../../store/settings.ts';
import { CLIENT_IDS, CLIENTS, clientById, usualConfigFolder } from '../registry.ts';
import { enrol, liveKey, type Owner } from './enrol.ts';
import { clientStatus, findOffSwitches, hasCurrentHooks, healthFiles, inUse } from './health.ts';
import type { Host } from './host.ts';
import { installHook, refreshHookScripts, uninstallHook } from './install.ts';
import { launchObstacle } from './launching.ts';
import { autostartFile } from './login-entry.ts';
import { inEachFolder, readConnection, readKey } from './record.ts';

interface Parts extends FactSource {
  now: () => number;
  folder: DataFolder;
  appRoot: string;
  sandbox: Pick<Sandbox, 'status'>;
  isAway: () => boolean;
}

/** One client's broken file must not hold up the others, so the first failure is thrown at the end. */
async function forEachClient(ids: ClientId[], work: (id: ClientId) => Promise<void>) {
  const failures: unknown[] = [];
  for (const id of ids) await work(id).catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

/** Connects the clients on the gate's own machine: their settings files, and their agents and keys. */
export class LocalClients {
  readonly #parts: Parts;
  readonly #host: Host;
  #movedSettings?: Relocation[];

  constructor(parts: Parts) {
    const { machine, folder, appRoot } = (this.#parts = parts);
    // The environment applies only when the gate runs for this process's own home folder.
    const env = machine.home === realPath(homedir(), machine.disk) ? process.env : {};
    this.#host = { home: machine.home, env, dataFolder: folder.path, appRoot };
  }

  /** The settings folders that are connected, and the settings that this process's variables move. */
  get movedSettings(): Relocation[] {
    const host = this.#host;
    return (this.#movedSettings ??= [
      ...movedByVariables(host.env, host.home),
      ...CLIENTS.flatMap((client) => {
        const connection = readConnection(host, client.id);
        const connected = connection ? inEachFolder(connection).map(({ configFolder }) => configFolder) : [];
        return [usualConfigFolder(client, host), ...connected].map((path) => ({
          path,
          usual: join(host.home, client.homeFolder),
        }));
      }),
    ]);
  }

  /** The client's settings folders that are connected, and `named` or else the usual one. */
  configFolders(id: ClientId, named = usualConfigFolder(clientById(id), this.#host)): string[] {
    const connection = readConnection(this.#host, id);
    const connected = connection ? inEachFolder(connection).map(({ configFolder }) => configFolder) : [];
    return [...new Set([...connected, named])];
  }

  /** The folders that hold a client's transcripts. */
  historyFolders(id: ClientId, named?: string): string[] {
    const { dataFolder } = clientById(id);
    return dataFolder ? [usualConfigFolder(dataFolder, this.#host)] : this.configFolders(id, named);
  }

  statuses(companyId: string): ClientStatus[] {
    return CLIENT_IDS.map((id) => this.status(companyId, id));
  }

  status(companyId: string, id: ClientId): ClientStatus {
    const { store, now } = this.#parts;
    const status = clientStatus(this.#host, id, this.#projectRoots(companyId));
    const connection = readConnection(this.#host, id);
    if (!connection || 'url' in connection.target) return status;
    const key = readKey(this.#host, id);
    if (key && !liveKey(store, key, now())) status.problems.push({ kind: 'key_ended', repairable: true });
    const agent = findAgent(store, connection.agentId);
    if (agent?.companyId !== companyId) return status;
    return { ...status, agentId: agent.id, lastCalledAt: agent.lastCalledAt ?? undefined };
  }

  /** The files that the statuses of any company depend on, and where their links lead. */
  healthFiles = (): string[] => {
    const { store, machine } = this.#parts;
    const roots = allProjectRoots(store).filter((root) => machine.disk.kind(root));
    const files = CLIENT_IDS.flatMap((id) => healthFiles(this.#host, id, roots));
    return files.flatMap((file) => [file, realPath(file, machine.disk)]);
  };

  /** The statuses, each with the reason why a connected client's commands are not confined. */
  statusesWithSandbox(companyId: string): Promise<ClientStatus[]> {
    const withSandbox = async (status: ClientStatus) =>
      status.agentId ? { ...status, unconfined: await this.#obstacle(status.id, status.agentId) } : status;
    return Promise.all(this.statuses(companyId).map(withSandbox));
  }

  launcherOf = ({ id, client }: Agent) => {
    const connection = client && CLIENT_IDS.includes(client) ? readConnection(this.#host, client) : undefined;
    const { store, machine } = this.#parts;
    if (connection?.agentId !== id || launchObstacle(store, machine, connection)) return undefined;
    const { problems } = clientStatus(this.#host, connection.client, []);
    const isSkipped = problems.some(({ kind }) => kind === 'untrusted' || kind === 'switched_off');
    return isSkipped ? undefined : ('assent' as const);
  };

  async connect(client: ClientId, owner: Owner, input: ConnectInput) {
    const [{ store, now, folder }, host] = [this.#parts, this.#host];
    const earlier = readConnection(host, client);
    await installHook(host, { ...input, client, target: { socket: folder.socket } }, () => {
      const credential = enrol(store, client, owner, readKey(host, client), now());
      if (earlier && earlier.keyId !== credential.keyId) withdrawKey(store, earlier.keyId);
      return credential;
    }).finally(() => (this.#movedSettings = undefined));
    if (input.startAtLogin) writeSettings(store, { startAtLogin: true });
  }

  async disconnect(client: ClientId, configFolder?: string) {
    const connection = await uninstallHook(this.#host, client, configFolder);
    this.#movedSettings = undefined;
    if (connection) withdrawKey(this.#parts.store, connection.keyId);
  }

  /** Removes every hook and the login entry. The desktop app removes a login item of macOS or Windows itself. */
  async disconnectAll({ configFolders = {} }: DisconnectAllInput) {
    await forEachClient(CLIENT_IDS, (id) => this.disconnect(id, configFolders[id]));
    // A client that could not be disconnected still needs Assent to start.
    writeSettings(this.#parts.store, { startAtLogin: false });
    const isOwnHome = this.#host.env === process.env;
    rmSync(autostartFile({ ...this.#host, ...(isOwnHome && { home: homedir() }) }), { force: true });
  }

  /**
   * How long a hook that offers to wait `seconds` can be kept waiting, in milliseconds. An edited entry may have a shorter
   * timeout than its command says, and a client that times out may run the tool.
   */
  patienceOf(client: ClientId, agentId: string, seconds: number): number | undefined {
    const connection = this.#parts.isAway() && seconds > LIMITS.timeoutSeconds && readConnection(this.#host, client);
    const isEdited = connection && connection.agentId === agentId && !hasCurrentHooks(this.#host, connection);
    return isEdited ? undefined : seconds * 1000;
  }

  /** Connects the connected clients afresh, and turns their hooks back on in the company's projects and in `folders`. */
  async repair(repairer: Owner, input: RepairInput) {
    const ids = input.client ? [clientById(input.client).id] : CLIENT_IDS;
    await forEachClient(ids, (id) => this.#repair(id, repairer, input));
  }

  /** A script that cannot be written shows as out of date, and must not stop the gate from starting. */
  refreshHooks() {
    return refreshHookScripts(this.#host).catch(console.error);
  }

  async #repair(client: ClientId, repairer: Owner, { folders = [], trustHook }: RepairInput) {
    const connection = readConnection(this.#host, client);
    // A client that asks another machine's gate is left alone.
    if (!connection || 'url' in connection.target) return;
    for (const off of findOffSwitches(connection, [...this.#projectRoots(repairer.companyId), ...folders]))
      off.turnOn();
    const { companyId, responsibleUserId } = findAgent(this.#parts.store, connection.agentId) ?? repairer;
    for (const { configFolder } of inUse(connection).reverse())
      await this.connect(client, { ...repairer, companyId, responsibleUserId }, { configFolder, trustHook });
  }

  async #obstacle(id: ClientId, agentId: string): Promise<Obstacle | undefined> {
    const { store, machine, sandbox } = this.#parts;
    const because = (why: 'switchedOff' | 'notCurator' | 'notGuarded') => ({
      cause: msg(`confinement.client.${why}`),
      cure: msg(`confinement.client.${why}.cure`),
    });
    if (!readSettings(store).sandbox) return because('switchedOff');
    const { cause, cure } = await sandbox.status();
    if (cause) return { cause, cure };
    const { isCurator, stance = 'guard' } = findAgent(store, agentId) ?? {};
    if (stance !== 'guard') return because('notGuarded');
    if (!isCurator) return because('notCurator');
    const connection = readConnection(this.#host, id);
    return connection && launchObstacle(store, machine, connection);
  }

  #projectRoots(companyId: string) {
    return listProjects(this.#parts.store, companyId).map(({ root }) => root);
  }
}
