// Connects this machine's clients to a remote gate.
import { readCertificateFile } from '../../../main/network/certificate.ts';
import { clientById } from '../../../main/clients/registry.ts';
import { clientStatus, findOffSwitches, inUse } from '../../../main/clients/connection/health.ts';
import { installHook, uninstallHook } from '../../../main/clients/connection/install.ts';
import { ownFile, readConnection, readKey } from '../../../main/clients/connection/record.ts';
import { writePrivateFile } from '../../../main/store/private-file.ts';
import { API } from '../../../shared/api/index.ts';
import type { ClientId, ConnectInput } from '../../../shared/clients.ts';
import { AssentError, messageOf } from '../../../shared/errors.ts';
import { bearer } from '../../transport.ts';
import { PENDING, callRemote, enrolRemotely, type RemoteGate } from '../team/enrol.ts';
import { thisHost } from './this-machine.ts';

/** The remote gate that a client is connected to, if any. */
export function remoteGateOf(client: ClientId): RemoteGate | undefined {
  const target = readConnection(thisHost(), client)?.target;
  return target && 'url' in target ? target : undefined;
}

/** The credential from an earlier connection to this gate, unless it was revoked. */
async function savedCredential(client: ClientId, gate: RemoteGate) {
  const [connection, key] = [readConnection(thisHost(), client), readKey(thisHost(), client)];
  if (!connection || !key || remoteGateOf(client)?.url !== gate.url) return undefined;
  try {
    await callRemote(gate, API.tasks.listOwn, { headers: bearer(key) });
  } catch (error) {
    if (!(error instanceof AssentError) || error.code === 'unavailable') throw error;
    if (error.code === 'unauthorized') return undefined;
  }
  return { agentId: connection.agentId, keyId: connection.keyId, key };
}

export async function connectRemotely(client: ClientId, named: RemoteGate, input: ConnectInput, invite?: string) {
  const host = thisHost();
  const earlier = remoteGateOf(client);
  if (readConnection(host, client) && earlier?.url !== named.url)
    throw new Error(`${clientById(client).name} asks another gate. Run "assent disconnect ${client}" first.`);

  const gate = { ...named, ca: named.ca ?? earlier?.ca };
  // Copy the CA file into the data folder, where no agent can replace it.
  const ca = gate.ca && ownFile(host, client, 'pem');
  await installHook(host, { ...input, client, target: { url: gate.url, ca } }, async () => {
    const held = invite ? undefined : await savedCredential(client, gate);
    const { isPending, ...credential } = held
      ? { ...held, isPending: false }
      : await enrolRemotely(gate, invite, { client, name: clientById(client).name });
    if (isPending) console.error(PENDING);
    if (gate.ca && ca) writePrivateFile(ca, readCertificateFile(gate.ca)[0]);
    return credential;
  });
  return clientStatus(host, client, []);
}

/** Does nothing for a client that is connected to the local gate. */
export async function repairRemotely(client: ClientId, projects: string[], trustHook: boolean) {
  const [connection, gate] = [readConnection(thisHost(), client), remoteGateOf(client)];
  if (!connection || !gate) return;
  for (const off of findOffSwitches(connection, projects)) off.turnOn();
  for (const { configFolder } of inUse(connection).reverse())
    await connectRemotely(client, gate, { configFolder, trustHook });
}

/** Disconnects even if the gate cannot be reached. */
export async function disconnectRemotely(client: ClientId, gate: RemoteGate, configFolder: string) {
  const host = thisHost();
  await callRemote(gate, API.keys.revokeOwn, { headers: bearer(readKey(host, client) ?? '') }).catch((error: unknown) =>
    console.error(`The key is deleted here, but the gate did not revoke it: ${messageOf(error)}`),
  );
  await uninstallHook(host, client, configFolder);
  return clientStatus(host, client, []);
}
