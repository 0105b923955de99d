import type { Pattern } from '../../../shared/effect.ts';
import { folded, isWithin, segmentsOf } from '../../../shared/paths.ts';
import { literalPart, overlaps, patternCovers } from '../matching.ts';
import type { Clause } from '../situation.ts';

const reachesCurators = ({ result, coversCurators }: Clause) => result !== 'Allowed' || coversCurators;

/** Whether `outer` matches every effect that `inner` does, for the same agents, places and times. */
export function covers(outer: Clause, inner: Clause): boolean {
  return (
    (['agentId', 'projectId', 'access'] as const).every((field) => !outer[field] || outer[field] === inner[field]) &&
    (!outer.folder || Boolean(inner.folder && isWithin(inner.folder, outer.folder))) &&
    (reachesCurators(outer) || !reachesCurators(inner)) &&
    (outer.outside === true || !inner.outside || outer.result !== 'Allowed') &&
    (outer.expiresAt ?? Infinity) >= (inner.expiresAt ?? Infinity) &&
    patternCovers(outer.pattern, inner.pattern) &&
    (!outer.exact || (Boolean(inner.exact) && patternCovers(inner.pattern, outer.pattern)))
  );
}

/** Whether an earlier allow matches some of the effects of a deny or an ask. `git diff` does not undercut `git push`. */
export function undercuts(allow: Clause, deny: Clause): boolean {
  const areApart = (field: 'agentId' | 'projectId') => allow[field] && deny[field] && allow[field] !== deny[field];
  if (areApart('agentId') || areApart('projectId') || !overlaps(allow, deny)) return false;
  const [first, second] = [literalPart(allow.pattern), literalPart(deny.pattern)];
  if (!('words' in first && 'words' in second)) return true;
  const subcommand = (words: string[]) => words.slice(1).filter((word) => !word.startsWith('-'));
  const [allowed, denied] = [subcommand(first.words), subcommand(second.words)];
  if (allow.exact && !second.words.every((word) => first.words.includes(word))) return false;
  return allowed.every((word, index) => word === (denied[index] ?? word));
}

/** A pattern's key in the trie. The key of any pattern that covers it is a prefix of this one. */
function keyOf(whole: Pattern): string[] {
  const pattern = literalPart(whole);
  if ('words' in pattern) return pattern.words;
  if ('paths' in pattern) return segmentsOf(folded(pattern.paths[0] ?? ''));
  if ('name' in pattern)
    return (pattern.aliases?.find((name) => name.startsWith('mcp:') && pattern.name.startsWith('mcp_')) ?? pattern.name)
      .split(/[:/.]/)
      .filter(Boolean);
  return 'host' in pattern ? pattern.host.split('.').reverse() : [];
}

interface TrieNode {
  next: Map<string, TrieNode>;
  entries: { clause: Clause; order: number }[];
}

const emptyNode = (): TrieNode => ({ next: new Map(), entries: [] });

/** The nodes along a key, starting with `start`. */
function nodesAlong(start: TrieNode, key: string[]): TrieNode[] {
  const nodes = [start];
  for (const step of key) {
    const next = nodes.at(-1)?.next.get(step);
    if (!next) break;
    nodes.push(next);
  }
  return nodes;
}

// No host label is a slash, so a host's paths cannot be mistaken for its subdomains.
const pathKeyOf = (pattern: Pattern) => ('host' in pattern ? ['/', ...segmentsOf(pattern.path)] : []);

/** The rules seen so far, in a trie, so that finding one that covers the next does not scan them all. */
export class EarlierRules {
  readonly #root = emptyNode();
  #count = 0;

  add(clause: Clause) {
    const { pattern } = clause;
    let node = this.#root;
    for (const step of [pattern.permissionType, ...keyOf(pattern), ...pathKeyOf(pattern)]) {
      const next = node.next.get(step) ?? emptyNode();
      node.next.set(step, next);
      node = next;
    }
    node.entries.push({ clause, order: this.#count++ });
  }

  /** In the list's order. */
  covering(inner: Clause): Clause[] {
    const { pattern } = inner;
    return nodesAlong(this.#root, [pattern.permissionType, ...keyOf(pattern)])
      .flatMap((node) => nodesAlong(node, pathKeyOf(pattern)))
      .flatMap(({ entries }) => entries.filter(({ clause }) => covers(clause, inner)))
      .sort((a, b) => a.order - b.order)
      .map(({ clause }) => clause);
  }
}
