import { AssentError, invalid, notFound } from './errors.ts';
import { msg } from './messages/index.ts';
import { folded } from './paths.ts';

/** The one with this id, or the only one with this name. */
export function findNamed<Item extends { id: string; name?: string }>(items: readonly Item[], wanted: string) {
  const byId = items.find(({ id }) => id === wanted);
  if (byId) return byId;
  const named = items.filter(({ name }) => name !== undefined && folded(name) === folded(wanted));
  if (named.length > 1)
    throw invalid(msg('error.ambiguousName', { name: wanted, ids: named.map(({ id }) => id).join(', ') }));
  return named[0];
}

/** Like `findNamed`, but throws `not_found`. */
export function pick<Item extends { id: string; name?: string }>(items: readonly Item[], wanted: string): Item {
  const found = findNamed(items, wanted);
  if (!found) throw notFound();
  return found;
}

/** The agent or project that a person means. The error lists those that there are. */
export function pickNamed<Item extends { id: string; name: string }>(
  items: readonly Item[],
  wanted: string,
  kind: 'agent' | 'project',
): Item {
  const found = findNamed(items, wanted);
  if (found) return found;
  const known =
    items.length > 0
      ? msg('error.knownNames', { names: items.map(({ name }) => name).join(', ') })
      : msg('error.noneYet');
  throw new AssentError(
    'not_found',
    msg('error.unknownName', { kind: msg(`error.noun.${kind}`), name: wanted, known }),
  );
}
