// A form sends only what it changed, with the values that it showed, so that it cannot undo someone else's change.
import { z } from 'zod';
import { AssentError } from './errors.ts';
import { msg } from './messages/index.ts';

const Expected = z
  .record(z.string(), z.unknown())
  .describe('Fields as the caller last read them. If one has changed since, the reply is 409 and nothing is saved.');

export type Edit<Changes> = Changes & { expected?: z.infer<typeof Expected> };

/** The field that a route's body adds to be an `Edit`. */
export const EDIT_FIELDS = { expected: Expected.optional() };

const isSame = (one: unknown, other: unknown) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
const fieldOf = (thing: object, name: string) => (thing as Record<string, unknown>)[name];

/** The body that saves a form. `shown` is the thing as it was when the form opened. */
export function editOf<Fields extends object>(shown: object, fields: Fields): Edit<Partial<Fields>> {
  const changed = Object.entries(fields).filter(([name, value]) => !isSame(value, fieldOf(shown, name)));
  const expected = Object.fromEntries(Object.keys(fields).map((name) => [name, fieldOf(shown, name) ?? null]));
  return { ...(Object.fromEntries(changed) as Partial<Fields>), expected };
}

/** The changes of an edit. Throws if `current` is no longer what the edit expects. */
export function freshChanges<Body extends Edit<object>>(current: object, { expected = {}, ...changes }: Body) {
  if (Object.entries(expected).some(([name, value]) => !isSame(value, fieldOf(current, name))))
    throw new AssentError('conflict', msg('error.access.staleEdit'));
  return changes;
}
