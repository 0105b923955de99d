import type { Pattern } from '../../../shared/effect.ts';
import { folded, isWithin, segmentsOf } from '../../../shared/paths.ts';
import { literalPart, overlaps, patternCovers } from '../matching.ts';
import type { Clause } from '../situation.ts';

const reachesCurators = ({ result, coversCurators }: Clause) => result !== 'Allowed' || coversCurators;

/** Whether `outer` speaks first wherever and whenever `inner` would. */
export function covers(outer: Clause, inner: Clause): boolean {
  return (
    (['beingId', 'projectId', 'access'] as const).every((field) => !outer[field] || outer[field] === inner[field]) &&
    (!outer.folder || Boolean(inner.folder && isWithin(inner.folder, outer.folder))) &&
    (reachesCurators(outer) || !reachesCurators(inner)) &&
    (outer.expiresAt ?? Infinity) >= (inner.expiresAt ?? Infinity) &&
    patternCovers(outer.pattern, inner.pattern) &&
    (!outer.exact || (Boolean(inner.exact) && patternCovers(inner.pattern, outer.pattern)))
  );
}

/** Whether an earlier allow takes some of what a deny or an ask is about. `git diff` takes nothing from `git push`. */
export function undercuts(allow: Clause, deny: Clause): boolean {
  const areApart = (field: 'beingId' | 'projectId') => allow[field] && deny[field] && allow[field] !== deny[field];
  if (areApart('beingId') || areApart('projectId') || !overlaps(allow, deny)) return false;
  const [first, second] = [literalPart(allow.pattern), literalPart(deny.pattern)];
  if (!('words' in first && 'words' in second)) return true;
  const subcommand = (words: string[]) => words.slice(1).filter((word) => !word.startsWith('-'));
  const [allowed, denied] = [subcommand(first.words), subcommand(second.words)];
  if (allow.exact && !second.words.every((word) => first.words.includes(word))) return false;
  return allowed.every((word, index) => word === (denied[index] ?? word));
}

/** A pattern as steps from the general to the particular, so that whatever covers it is filed under a beginning of them. */
function stepsOf(whole: Pattern): string[] {
  const pattern = literalPart(whole);
  if ('words' in pattern) return pattern.words;
  if ('paths' in pattern) return segmentsOf(folded(pattern.paths[0] ?? ''));
  if ('name' in pattern)
    return (pattern.aliases?.find((name) => name.startsWith('mcp:') && pattern.name.startsWith('mcp_')) ?? pattern.name)
      .split(/[:/.]/)
      .filter(Boolean);
  return 'host' in pattern ? pattern.host.split('.').reverse() : [];
}

interface Shelf {
  next: Map<string, Shelf>;
  entries: { clause: Clause; order: number }[];
}

const emptyShelf = (): Shelf => ({ next: new Map(), entries: [] });

/** The shelves along some steps, the starting one first. */
function shelvesAlong(start: Shelf, steps: string[]): Shelf[] {
  const shelves = [start];
  for (const step of steps) {
    const next = shelves.at(-1)?.next.get(step);
    if (!next) break;
    shelves.push(next);
  }
  return shelves;
}

// No host label is a slash, so a host's paths cannot be mistaken for its subdomains.
const pathSteps = (pattern: Pattern) => ('host' in pattern ? ['/', ...segmentsOf(pattern.path)] : []);

/** The rules seen so far, filed so that finding one that covers the next does not scan them all. */
export class EarlierRules {
  readonly #root = emptyShelf();
  #count = 0;

  add(clause: Clause) {
    const { pattern } = clause;
    let shelf = this.#root;
    for (const step of [pattern.permissionType, ...stepsOf(pattern), ...pathSteps(pattern)]) {
      const next = shelf.next.get(step) ?? emptyShelf();
      shelf.next.set(step, next);
      shelf = next;
    }
    shelf.entries.push({ clause, order: this.#count++ });
  }

  /** In the list's order. */
  covering(inner: Clause): Clause[] {
    const { pattern } = inner;
    return shelvesAlong(this.#root, [pattern.permissionType, ...stepsOf(pattern)])
      .flatMap((shelf) => shelvesAlong(shelf, pathSteps(pattern)))
      .flatMap(({ entries }) => entries.filter(({ clause }) => covers(clause, inner)))
      .sort((a, b) => a.order - b.order)
      .map(({ clause }) => clause);
  }
}
