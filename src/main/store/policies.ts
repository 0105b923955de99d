import { PackId, Policy } from '../../shared/policy.ts';
import type { Store } from './database.ts';

export function readPolicy(store: Store, companyId: string): Policy {
  const row = store.get<{ policy: string }>('SELECT policy FROM policies WHERE company_id = ?', companyId);
  return row ? Policy.parse(JSON.parse(row.policy)) : { packs: PackId.options, extras: {}, script: '' };
}

export function writePolicy(store: Store, companyId: string, policy: Policy) {
  store.run('INSERT OR REPLACE INTO policies (company_id, policy) VALUES (?, ?)', companyId, JSON.stringify(policy));
}
