// What the doctor can learn without a key and without changing anything.
import { existsSync } from 'node:fs';
import Database from 'better-sqlite3';
import { CLIENT_IDS } from '../../../main/clients/registry.ts';
import { dataFolder } from '../../../main/store/data-folder.ts';
import { Store } from '../../../main/store/database.ts';
import { readDeployment } from '../../../main/store/deployment.ts';
import { isDamage } from '../../../main/store/storage-faults.ts';
import { API } from '../../../shared/api/index.ts';
import { SOLO, type Deployment } from '../../../shared/deployment.ts';
import type { Status } from '../../../shared/status.ts';
import { isNotRunning, callGate } from '../../transport.ts';
import { remoteGateOf } from '../clients/remote.ts';

export const TIMEOUT_MS = 10_000;

/** Undefined if no gate runs on this data folder. */
export async function gateStatus(): Promise<Status | undefined> {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    return await callGate({ socket: dataFolder().socket }, API.instance.status, { signal });
  } catch (error) {
    if (isNotRunning(error)) return undefined;
    throw error;
  }
}

/** Undefined if the database is missing or damaged, which the database check reports. */
export function fromDatabase<Found>(read: (store: Store) => Found): Found | undefined {
  const { database } = dataFolder();
  if (!existsSync(database)) return undefined;
  const store = new Store(new Database(database, { readonly: true }));
  try {
    return read(store);
  } catch (error) {
    if (isDamage(error) || isDamage((error as Error).cause)) return undefined;
    throw error;
  } finally {
    store.close();
  }
}

/** The running gate's deployment, or else the saved one. */
export const currentDeployment = async (): Promise<Deployment> =>
  (await gateStatus())?.network?.deployment ?? fromDatabase(readDeployment) ?? SOLO;

/** A warning for a private gate, and a failure for a public one. */
export const severity = ({ exposure }: Deployment) => (exposure === 'public' ? 'fail' : 'warn');

/** The remote gates that this machine's clients are connected to. */
export const remoteGates = () => [
  ...new Map(CLIENT_IDS.flatMap((id) => remoteGateOf(id) ?? []).map((gate) => [gate.url, gate])).values(),
];

/** Whether this machine only has agents that use a remote gate. */
export const isAgentsOnly = () => !existsSync(dataFolder().database) && remoteGates().length > 0;
