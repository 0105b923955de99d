import { EarlierScript, PackId, Policy } from '../../shared/policy.ts';
import type { Store } from './database.ts';

const MOST_EARLIER_SCRIPTS = 10;

/** `offered`: the packs that existed when it was saved. Release 0.1.0 stored no such list, and had all but one. */
const StoredPolicy = Policy.extend({
  prefixTools: Policy.shape.prefixTools.default([]),
  offered: Policy.shape.packs.default(PackId.options.filter((id) => id !== 'package-downloads')),
  earlierScripts: EarlierScript.array().default([]),
});

function readStored(store: Store, companyId: string) {
  const row = store.get<{ policy: string }>('SELECT policy FROM policies WHERE company_id = ?', companyId);
  return row && StoredPolicy.parse(JSON.parse(row.policy));
}

/** A pack that is newer than the saved policy is on, unless that policy switched every pack off. */
export function readPolicy(store: Store, companyId: string): Policy {
  const stored = readStored(store, companyId);
  if (!stored) return { packs: PackId.options, extras: {}, prefixTools: [], script: '' };
  const { offered, earlierScripts, ...policy } = stored;
  const newer = policy.packs.length > 0 ? PackId.options.filter((id) => !offered.includes(id)) : [];
  return { ...policy, packs: [...policy.packs, ...newer] };
}

/** Newest first. */
export const readEarlierScripts = (store: Store, companyId: string) =>
  readStored(store, companyId)?.earlierScripts ?? [];

/** Keeps the script that it replaces. */
export function writePolicy(store: Store, companyId: string, policy: Policy) {
  const { script = '', earlierScripts: kept = [] } = readStored(store, companyId) ?? {};
  const replaced = script === policy.script ? [] : [{ script, replacedAt: new Date().toISOString() }];
  const earlierScripts = [...replaced, ...kept].slice(0, MOST_EARLIER_SCRIPTS);
  const stored = JSON.stringify({ ...policy, offered: PackId.options, earlierScripts });
  store.run('INSERT OR REPLACE INTO policies (company_id, policy) VALUES (?, ?)', companyId, stored);
}
