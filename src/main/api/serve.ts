import { changedDeployment, type Deployment } from '../../shared/deployment.ts';
import { linkUrl } from '../../shared/team.ts';
import { openGate, type Gate, type GateOptions } from '../gate/gate.ts';
import { issueKey } from '../identity/keys.ts';
import { findAccount } from '../store/accounts.ts';
import { readDeployment } from '../store/deployment.ts';
import { listKeys } from '../store/keys.ts';
import { createApp } from './app.ts';
import { listenOnPort, listenOnSocket } from './listen.ts';
import { deploymentStatus, isTeamMode } from '../network/in-force.ts';
import { issueAccountLink } from './routes/team/links.ts';

interface ServeOptions extends GateOptions {
  port?: number;
  /** Laid over the saved deployment, for this run. */
  deployment?: Partial<Deployment>;
  /** Lets the owner choose a new password. */
  recover?: boolean;
}

/** A link that signs the owner in; or, where people have passwords, one that claims the owner's account if need be. */
function entrance(gate: Gate, url: string, recover = false): { consoleUrl: string; teamUrl?: string } {
  const { userId } = gate.founding;
  if (!isTeamMode(gate)) return { consoleUrl: gate.signInLinks.issue(url, userId) };
  const { url: teamUrl = url } = deploymentStatus(gate);
  const isClaimed = findAccount(gate.store, 'userId', userId) && !recover;
  return { teamUrl, consoleUrl: isClaimed ? teamUrl : linkUrl(issueAccountLink(gate, userId, userId)) };
}

/** The gate without a window. */
export async function serve({ port, deployment: changes = {}, recover, ...options }: ServeOptions) {
  const gate = openGate(options);
  try {
    const app = createApp(gate);
    const deployment = changedDeployment(readDeployment(gate.store), changes);
    const url = await listenOnPort(gate, app, port, { deployment });
    await listenOnSocket(gate, app);
    const { userId, isNew } = gate.founding;
    // Not `isNew` alone: a first start that found its port in use has shown no key.
    const isUnused =
      isNew || (listKeys(gate.store, { userId }).length === 0 && !gate.store.get('SELECT 1 FROM audit LIMIT 1'));
    const boardKey = isUnused ? issueKey(gate.store, { userId }, 'First key').key : undefined;
    return { gate, url, ...entrance(gate, url, recover), boardKey };
  } catch (error) {
    await gate.close();
    throw error;
  }
}
