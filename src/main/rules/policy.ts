import { freshChanges, type Edit } from '../../shared/edit.ts';
import type { Nature } from '../../shared/effect.ts';
import { msg, translate, type Message } from '../../shared/messages/index.ts';
import { PackId, type Policy, type PolicyCatalog } from '../../shared/policy.ts';
import type { FactSource } from '../access/machines.ts';
import { PACKS } from '../chain/packs/index.ts';
import type { Pack } from '../chain/packs/pack.ts';
import { breadthOf } from '../chain/rule-review/breadth.ts';
import type { ScriptRunner } from '../chain/script/script-runner.ts';
import { SCRIPT_TEMPLATES } from '../chain/script/templates.ts';
import { commandsOfNature } from '../effects/programs/index.ts';
import { readPolicy, writePolicy } from '../store/policies.ts';
import { assertValidPrefixTool } from './prefix-tools.ts';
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
  templates: SCRIPT_TEMPLATES.map((each) => ({ ...each, title: inBothLanguages(msg(`pack.${each.id}.title`)) })),
});

function breadthOfEntry({ id, denies }: Pack, entry: string, machine: FactSource['machine']) {
  try {
    const [pattern] = packsOf({ packs: [id], extras: { [id]: [entry] } }, machine).get(id) ?? [];
    return pattern && breadthOf({ pattern, result: denies ? 'Denied' : 'Allowed' }, machine.home);
  } catch {
    // An entry that cannot be read is refused when it is saved.
    return undefined;
  }
}

/** The additions to packs that would be flagged as broad if they were rules. */
export const broadEntries = ({ machine }: FactSource, extras: Policy['extras']) =>
  PACKS.flatMap((pack) =>
    (extras[pack.id] ?? []).flatMap((entry) => {
      const broad = breadthOfEntry(pack, entry, machine);
      return broad ? { pack: pack.id, entry, broad } : [];
    }),
  );

/** Why a script does not load, if it does not. */
export async function scriptError(runner: ScriptRunner, source = ''): Promise<Message | undefined> {
  const loaded = source.trim() ? await runner.run({ source, requests: [] }) : undefined;
  return loaded && 'error' in loaded ? loaded.error : undefined;
}

/** Changes the fields given. Throws for an addition to a pack that cannot be read. */
export function savePolicy({ store, machine }: FactSource, companyId: string, edit: Edit<Partial<Policy>>): Policy {
  const before = readPolicy(store, companyId);
  const changes = freshChanges(before, edit);
  const policy = { ...before, ...changes };
  packsOf({ ...policy, packs: PackId.options }, machine);
  changes.prefixTools?.forEach(assertValidPrefixTool);
  writePolicy(store, companyId, policy);
  return policy;
}
