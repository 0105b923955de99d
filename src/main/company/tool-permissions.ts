import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { TemplateId, ToolPermissionMap, ToolPermissions } from '../../shared/tool-permissions.ts';
import { TOOL_TEMPLATES } from '../chain/tool-permissions.ts';
import type { Store } from '../store/database.ts';
import { readOwnDenies, readToolPermissions, writeToolPermissions } from '../store/tool-permissions.ts';

/** `ownerId` is an agent or a project. */
export const toolListOf = (store: Store, companyId: string, ownerId: string): ToolPermissions =>
  readToolPermissions(store, companyId).get(ownerId) ?? { permissions: {}, template: null };

export type ToolListChange = Partial<ToolPermissions> & { keepDenies?: boolean };

const entriesOf = (template: TemplateId | null) => (template ? TOOL_TEMPLATES[template] : {});

/** Replaces the template's entries. The person's own denies are kept, and their allows only if `template` is null. */
function switchTemplate(before: ToolPermissions, earlierDenies: string[], template: TemplateId | null) {
  const own = Object.entries(before.permissions).filter(([action, state]) =>
    state === entriesOf(before.template)[action] ? earlierDenies.includes(action) : state === 'denied' || !template,
  );
  const ownActions = own.map(([action]) => action.toLowerCase());
  // An entry of the template would be more specific than a deny of `disk:*`, and so override it.
  const isOverruled = (action: string) =>
    [action, action.replace(/:.*/, ':*')].some((each) => ownActions.includes(each));
  const added = Object.entries(entriesOf(template)).filter(([action]) => !isOverruled(action));
  return { permissions: Object.fromEntries([...added, ...own]), denies: own.map(([action]) => action) };
}

/** The template stays unless the change names one, since it is what denies the unlisted actions. */
export function changeToolList(store: Store, companyId: string, ownerId: string, change: ToolListChange) {
  const [before, earlierDenies] = [toolListOf(store, companyId, ownerId), readOwnDenies(store, ownerId)];
  const { template = before.template } = change;
  function save({ permissions, denies }: { permissions: ToolPermissionMap; denies: string[] }) {
    const stillDenied = denies.filter((action) => permissions[action] === 'denied');
    writeToolPermissions(store, companyId, ownerId, { permissions, template }, stillDenied);
    return { permissions, template };
  }
  if (change.permissions) return save({ permissions: change.permissions, denies: earlierDenies });
  if (change.keepDenies) return save(switchTemplate(before, earlierDenies, template));
  if (change.template) return save({ permissions: entriesOf(template), denies: [] });
  throw invalid(msg('error.rules.noToolList'));
}
