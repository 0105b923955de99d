import { programName } from '../../shared/commands.ts';
import type { Effect, Pattern } from '../../shared/effect.ts';
import { folded, segmentsOf } from '../../shared/paths.ts';
import { literalPart, namesOf, programOf, type Matcher } from './matching.ts';

interface Node {
  positions: number[];
  children?: Map<string, Node>;
}

const pathKey = (path: string) => segmentsOf(folded(path));
const hostKey = (host: string) => host.split('.').reverse();
const nameKey = (name: string) => folded(name).split(/[:/.]/).filter(Boolean);

/** A pattern with wildcards is filed under the part before the first. */
function keysOfPattern(whole: Pattern, allows: boolean): string[][] {
  const pattern = literalPart(whole);
  if ('words' in pattern) {
    const program = programOf(pattern.words);
    return [allows ? ['strict', ...pattern.words] : program ? ['loose', program] : []];
  }
  if ('paths' in pattern) return pattern.paths.map(pathKey);
  if ('name' in pattern) return namesOf(pattern).map(nameKey);
  return 'host' in pattern ? [hostKey(pattern.host)] : [[]];
}

function keysOfEffect(effect: Effect): string[][] {
  switch (effect.permissionType) {
    case 'CommandLine':
      return [
        ['strict', ...effect.words],
        ...effect.actions.map(({ words }) => ['strict', ...words]),
        ...(effect.prefixTool ? [['strict', ...effect.prefixTool, ...effect.words]] : []),
        ['loose', programName(effect.loose.program)],
      ];
    case 'FileAccess':
      return effect.named === effect.resource
        ? [pathKey(effect.resource)]
        : [pathKey(effect.resource), pathKey(effect.named)];
    case 'NetworkAccess':
      return [hostKey(effect.host)];
    default:
      return [nameKey(effect.resource)];
  }
}

function child(node: Node, name: string): Node {
  node.children ??= new Map();
  let found = node.children.get(name);
  if (!found) node.children.set(name, (found = { positions: [] }));
  return found;
}

function collectBeneath(node: Node, positions: number[]) {
  for (const each of node.children?.values() ?? []) {
    for (const position of each.positions) positions.push(position);
    collectBeneath(each, positions);
  }
}

/** Narrows an ordered list to those that could match an effect, in time that does not grow with its prefix rules. */
export class PrefixIndex<T extends Matcher> {
  readonly all: readonly T[];
  readonly #root: Node = { positions: [] };

  constructor(all: readonly T[]) {
    this.all = all;
    all.forEach(({ pattern, result }, position) => {
      for (const key of keysOfPattern(pattern, result === 'Allowed')) {
        key.reduce(child, child(this.#root, pattern.permissionType)).positions.push(position);
      }
    });
  }

  /** In the list's order. */
  candidates(effect: Effect): T[] {
    const start = this.#root.children?.get(effect.permissionType);
    if (!start) return [];
    const positions = [...start.positions];
    for (const key of keysOfEffect(effect)) {
      let node: Node | undefined = start;
      for (const name of key) {
        node = node.children?.get(name);
        if (!node) break;
        for (const position of node.positions) positions.push(position);
      }
      if (node && effect.permissionType === 'FileAccess' && effect.tree) collectBeneath(node, positions);
    }
    const ordered = positions.length > 1 ? [...new Set(positions)].sort((a, b) => a - b) : positions;
    return ordered.map((position) => this.all[position] as T);
  }
}
