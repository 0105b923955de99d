import { PackId, Policy } from '../../shared/policy.ts';
import type { Store } from './database.ts';

/** `offered`: the packs that existed when it was saved. Release 0.1.0 stored no such list, and had all but one. */
const StoredPolicy = Policy.extend({
  prefixTools: Policy.shape.prefixTools.default([]),
  offered: Policy.shape.packs.default(PackId.options.filter((id) => id !== 'package-downloads')),
});

/** A pack that is newer than the saved policy is on, unless that policy switched every pack off. */
export function readPolicy(store: Store, companyId: string): Policy {
  const row = store.get<{ policy: string }>('SELECT policy FROM policies WHERE company_id = ?', companyId);
  if (!row) return { packs: PackId.options, extras: {}, prefixTools: [], script: '' };
  const { offered, ...policy } = StoredPolicy.parse(JSON.parse(row.policy));
  const newer = policy.packs.length > 0 ? PackId.options.filter((id) => !offered.includes(id)) : [];
  return { ...policy, packs: [...policy.packs, ...newer] };
}

export function writePolicy(store: Store, companyId: string, policy: Policy) {
  const stored = JSON.stringify({ ...policy, offered: PackId.options });
  store.run('INSERT OR REPLACE INTO policies (company_id, policy) VALUES (?, ?)', companyId, stored);
}
