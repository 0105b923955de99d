// Both sides of connecting at once, for the clients on the machine that the gate runs on.
import { homedir } from 'node:os';
import type { ClientId, ClientStatus, ConnectInput } from '../../../shared/clients.ts';
import { realPath } from '../../effects/machine.ts';
import type { Gate } from '../../gate/gate.ts';
import { findAgent } from '../../store/agents.ts';
import { listProjects } from '../../store/projects.ts';
import { enrol, liveKey, withdrawKey, type Owner } from './enrol.ts';
import { clientStatus, findOffSwitches, inUse } from './health.ts';
import type { Host } from './host.ts';
import { installHook, refreshHookScripts, uninstallHook } from './install.ts';
import { readConnection, readKey } from './record.ts';

function hostOf({ machine: { home, disk }, folder, appRoot }: Gate): Host {
  // This process's variables describe its own home, and no other.
  return { home, env: home === realPath(homedir(), disk) ? process.env : {}, dataFolder: folder.path, appRoot };
}

const projectRoots = (gate: Gate, companyId: string) => listProjects(gate.store, companyId).map(({ root }) => root);

export function localStatus(gate: Gate, companyId: string, id: ClientId): ClientStatus {
  const host = hostOf(gate);
  const status = clientStatus(host, id, projectRoots(gate, companyId));
  const connection = readConnection(host, id);
  if (!connection || 'url' in connection.target) return status;
  const key = readKey(host, id);
  if (key && !liveKey(gate, key)) status.problems.push({ kind: 'key_ended', repairable: true });
  const agent = findAgent(gate.store, connection.agentId);
  if (agent?.companyId !== companyId) return status;
  return { ...status, agentId: agent.id, lastCalledAt: agent.lastCalledAt ?? undefined };
}

export async function connectLocally(gate: Gate, client: ClientId, owner: Owner, input: ConnectInput) {
  const host = hostOf(gate);
  const earlier = readConnection(host, client);
  await installHook(host, { ...input, client, target: { socket: gate.folder.socket } }, () => {
    const credential = enrol(gate, client, owner, readKey(host, client));
    if (earlier && earlier.keyId !== credential.keyId) withdrawKey(gate, earlier.keyId);
    return credential;
  });
}

export async function disconnectLocally(gate: Gate, client: ClientId, configFolder?: string) {
  const connection = await uninstallHook(hostOf(gate), client, configFolder);
  if (connection) withdrawKey(gate, connection.keyId);
}

/** Connects a connected client afresh, and turns its hooks back on in the company's projects and in `folders`. */
export async function repairLocally(
  gate: Gate,
  client: ClientId,
  repairer: Owner,
  { folders = [], trustHook }: { folders?: string[]; trustHook?: boolean },
) {
  const connection = readConnection(hostOf(gate), client);
  // A client that asks another machine's gate is not this one's to take over.
  if (!connection || 'url' in connection.target) return;
  for (const off of findOffSwitches(connection, [...projectRoots(gate, repairer.companyId), ...folders])) off.turnOn();
  const { companyId, responsibleUserId } = findAgent(gate.store, connection.agentId) ?? repairer;
  for (const { configFolder } of inUse(connection).reverse())
    await connectLocally(gate, client, { companyId, responsibleUserId }, { configFolder, trustHook });
}

/** For when the gate starts. A script that cannot be written shows as out of date, and must not stop the gate. */
export function refreshLocalHooks(gate: Gate) {
  try {
    refreshHookScripts(hostOf(gate));
  } catch (error) {
    console.error(error);
  }
}
