import type { Nature } from '../../shared/effect.ts';
import { invalid } from '../../shared/errors.ts';
import { msg, translate, type Message } from '../../shared/messages/index.ts';
import { PackId, type Policy, type PolicyCatalog } from '../../shared/policy.ts';
import { PACKS } from '../chain/packs/index.ts';
import { SCRIPT_TEMPLATES } from '../chain/script/templates.ts';
import { commandsOfNature } from '../effects/programs/index.ts';
import { readPolicy, writePolicy } from '../store/policies.ts';
import type { Gate } from './gate.ts';
import { packsOf } from './snapshots.ts';

/** These packs allow by what the program tables say, so that is what they list. */
const NATURES: Partial<Record<PackId, Nature>> = {
  'read-only-commands': 'reads',
  'project-files': 'edits',
  'project-tasks': 'task',
};

const inBothLanguages = (message: Message) => ({ en: translate(message, 'en'), zh: translate(message, 'zh') });

export const policyCatalog = (): PolicyCatalog => ({
  packs: PACKS.map(({ id, takes, entries }) => ({
    id,
    takes,
    title: inBothLanguages(msg(`pack.${id}.title`)),
    description: inBothLanguages(msg(`pack.${id}.description`)),
    entries: [...entries, ...commandsOfNature(NATURES[id])],
  })),
  templates: SCRIPT_TEMPLATES,
});

/** Changes the fields given. A script that cannot load, or an addition that cannot be read, changes nothing. */
export async function savePolicy(gate: Gate, companyId: string, changes: Partial<Policy>): Promise<Policy> {
  if (changes.script?.trim()) {
    const loaded = await gate.script.run({ source: changes.script, requests: [] });
    if ('error' in loaded) throw invalid(`The script does not load: ${loaded.error}`);
  }
  const policy = { ...readPolicy(gate.store, companyId), ...changes };
  packsOf({ ...policy, packs: PackId.options }, gate.machine);
  writePolicy(gate.store, companyId, policy);
  return policy;
}
