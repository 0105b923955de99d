import { changedDeployment, type Deployment } from '../../shared/deployment.ts';
import { linkUrl } from '../../shared/team.ts';
import { issueKey } from '../identity/keys.ts';
import { findAccount } from '../store/accounts.ts';
import { readDeployment } from '../store/deployment.ts';
import { listKeys } from '../store/keys.ts';
import { openGate, type GateOptions } from './open-gate.ts';

interface ServeOptions extends GateOptions {
  port?: number;
  /** Overrides the saved deployment for this run. */
  deployment?: Partial<Deployment>;
  /** Lets the owner choose a new password. */
  recover?: boolean;
}

/** A one-time link that signs the owner in or, in team mode, lets them set their first password. */
function ownerLink(
  { store, founding, network, signInLinks, invitations }: ReturnType<typeof openGate>,
  url: string,
  recover = false,
) {
  const { userId } = founding;
  if (!network.isTeamMode) return { teamUrl: undefined, consoleUrl: signInLinks.issue(url, userId) };
  const { url: teamUrl = url } = network.status();
  const isClaimed = findAccount(store, 'userId', userId) && !recover;
  return { teamUrl, consoleUrl: isClaimed ? teamUrl : linkUrl(invitations.accountLink(userId, userId)) };
}

/** The gate without a window. */
export async function serve({ port, deployment: changes = {}, recover, ...options }: ServeOptions) {
  const gate = openGate(options);
  try {
    const deployment = changedDeployment(readDeployment(gate.store), changes);
    const url = await gate.network.moveTo(port ?? gate.snapshots.settings.port, deployment);
    await gate.listenOnSocket();
    const { userId, isNew } = gate.founding;
    // Not `isNew` alone: a first start that found its port in use has shown no key.
    const isUnused =
      isNew || (listKeys(gate.store, { userId }).length === 0 && !gate.store.get('SELECT 1 FROM audit LIMIT 1'));
    const boardKey = isUnused ? issueKey(gate.store, { userId }, 'First key').key : undefined;
    return { gate, url, ...ownerLink(gate, url, recover), boardKey };
  } catch (error) {
    await gate.close();
    throw error;
  }
}
