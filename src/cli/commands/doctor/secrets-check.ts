import { statSync } from 'node:fs';
import { findAccount } from '../../../main/store/accounts.ts';
import type { Store } from '../../../main/store/database.ts';
import { listKeys } from '../../../main/store/keys.ts';
import { listUsers } from '../../../main/store/users.ts';
import type { Deployment } from '../../../shared/deployment.ts';
import { quoteWord } from '../../../shared/quoting.ts';
import { orPass, type Check, type Remark } from './check.ts';
import { currentDeployment, fromDatabase, severity } from './facts.ts';

const SECRET_BYTES = 32;
const ANYONE = 0o007;

function storedRemarks(store: Store, deployment: Deployment): Remark[] {
  const remarks: Remark[] = [];
  if (store.get('SELECT 1 FROM instance_secret WHERE length(secret) < ?', SECRET_BYTES)) {
    const advice = 'Go back to a backup with "assent restore FILE".';
    remarks.push({ status: 'fail', message: 'The secret that signs tokens and sessions has been cut short.', advice });
  }
  const [owner] = listUsers(store);
  if (deployment.mode !== 'authenticated' || !owner) return remarks;

  const status = severity(deployment);
  const hasAccounts = store.get("SELECT 1 FROM sqlite_schema WHERE name = 'auth_users'");
  if (!hasAccounts || !findAccount(store, 'userId', owner.id)) {
    const advice = 'Claim it under Team in the app, or open the link that "assent serve" prints.';
    remarks.push({ status, message: "Nobody has claimed the first admin's account.", advice });
  }
  const first = listKeys(store, { userId: owner.id }).find(({ name }) => name === 'First key');
  if (first && !first.revokedAt && Date.parse(first.expiresAt ?? '') > Date.now()) {
    const message = 'The board key that the first start printed still works, and may be in a log.';
    remarks.push({ status, message, advice: 'Revoke "First key" in Settings.' });
  }
  return remarks;
}

export const SECRETS_CHECK: Check = {
  name: 'secrets',
  async run() {
    const deployment = await currentDeployment();
    const { keyFile } = deployment;
    const remarks = fromDatabase((store) => storedRemarks(store, deployment)) ?? [];
    if (keyFile && process.platform !== 'win32' && (statSync(keyFile, { throwIfNoEntry: false })?.mode ?? 0) & ANYONE) {
      const message = "Every user of this machine can read the certificate's private key.";
      remarks.push({ status: severity(deployment), message, advice: `Run: chmod o= ${quoteWord(keyFile)}` });
    }
    if (process.env.NODE_TLS_REJECT_UNAUTHORIZED === '0') {
      const message = 'NODE_TLS_REJECT_UNAUTHORIZED=0 lets the agents that start from this shell trust any server.';
      remarks.push({
        status: severity(deployment),
        message,
        advice: 'Unset it. For a private authority, use ASSENT_CA.',
      });
    }
    return orPass(remarks, 'No secret was found exposed.');
  },
};
