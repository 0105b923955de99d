import type { BoardActor } from '../../shared/access.ts';
import type { NewKey } from '../../shared/agent.ts';
import { changedDeployment, type Deployment } from '../../shared/deployment.ts';
import { freshChanges, type Edit } from '../../shared/edit.ts';
import { msg } from '../../shared/messages/index.ts';
import { Refused } from '../access/permit.ts';
import type { Change, Changes } from '../audit/changes.ts';
import { issueBrowserKey, revokeBrowserKeys } from '../identity/browser-keys.ts';
import type { Network } from '../network/network.ts';
import { deleteSessions, findAccount } from '../store/accounts.ts';
import type { Founding } from '../store/companies.ts';
import type { Store } from '../store/database.ts';
import { writeDeployment } from '../store/deployment.ts';
import { revokeBoardKeys } from '../store/keys.ts';
import { deleteLinksOf } from '../store/links.ts';
import { listUsers } from '../store/users.ts';

interface Parts {
  store: Store;
  now: () => number;
  founding: Founding;
  network: Network;
  changes: Changes;
}

/** Changes the deployment, and revokes the credentials of the previous mode. */
export class Modes {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Returns a key for the caller's browser if the change ends its session. */
  async change(actor: BoardActor, edit: Edit<Partial<Deployment>>, change: Change): Promise<NewKey | undefined> {
    const { store, founding, network, changes } = this.#parts;
    const before = network.status().deployment;
    const deployment = changedDeployment(before, freshChanges(before, edit));
    const newMode = deployment.mode === before.mode ? undefined : deployment.mode;
    if (newMode === 'local_trusted' && actor.userId !== founding.userId) {
      const detail = msg('error.access.onlyFirstAdminGoesSolo');
      throw new Refused(actor, { reason: 'not_permitted', detail }, change.companyId);
    }
    let browserKey: NewKey | undefined;
    await network.redeploy(deployment, () =>
      changes.commit(() => {
        writeDeployment(store, deployment);
        if (newMode === 'authenticated') this.#startTeam(actor);
        if (newMode === 'local_trusted') browserKey = this.#endTeam(actor);
      }, change),
    );
    return browserKey;
  }

  /** Keep the caller's browser signed in until they have set a password. */
  #startTeam({ keyId }: BoardActor) {
    const { store, now, founding } = this.#parts;
    const hasPassword = findAccount(store, 'userId', founding.userId) !== undefined;
    revokeBrowserKeys(store, founding.userId, now(), hasPassword ? undefined : keyId);
  }

  #endTeam({ userId, sessionId }: BoardActor) {
    const { store, now } = this.#parts;
    deleteSessions(store);
    for (const { id } of listUsers(store)) {
      deleteLinksOf(store, id);
      if (id !== userId) revokeBoardKeys(store, id);
    }
    return sessionId ? issueBrowserKey(store, userId, now()) : undefined;
  }
}
