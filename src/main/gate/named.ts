import { AssentError, invalid } from '../../shared/errors.ts';
import { folded } from '../../shared/paths.ts';

/** The agent or project that a person means by an id or a name. */
export function pickNamed<Item extends { id: string; name: string }>(
  items: readonly Item[],
  wanted: string,
  kind: 'agent' | 'project',
): Item {
  const byId = items.filter(({ id }) => id === wanted);
  const [found, ...others] = byId.length > 0 ? byId : items.filter(({ name }) => folded(name) === folded(wanted));
  if (!found) {
    const known = items.length > 0 ? `There are: ${items.map(({ name }) => name).join(', ')}.` : 'There are none yet.';
    throw new AssentError('not_found', `No ${kind} is called "${wanted}". ${known}`);
  }
  if (others.length === 0) return found;
  throw invalid(
    `More than one ${kind} is called "${wanted}". Use an id: ${[found, ...others].map(({ id }) => id).join(', ')}.`,
  );
}
