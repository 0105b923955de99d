import { forEachChild, type SyntaxNode } from 'unbash';
import type { Line } from './line.ts';
import { isTokenLike, type State } from './state.ts';
import { steersPrograms } from './variables.ts';

const FILLED_BY_THE_LINE = /^(_|REPLY|OPTARG|MAPFILE|BASH_\w+|(OLD)?PWD)$/;

/**
 * Bash evaluates whatever text a variable or a substitution brings into arithmetic, and `a[$(…)]` runs a command.
 * So only numbers may come in. Returns the variables that it names, which it may also have set.
 */
export function checkArithmetic(node: SyntaxNode, state: State, line: Line): string[] {
  const names: string[] = [];
  let isSafe = true;
  const visit = (each: SyntaxNode) => {
    if (each.type === 'CommandExpansion' || each.type === 'ArithmeticCommandExpansion') {
      if (!isTokenLike(line.walker.substitutions(each, state))) isSafe = false;
      return;
    }
    const isLeaf = (each.type === 'ArithmeticWord' || each.type === 'Word') && !each.parts;
    const text =
      isLeaf || each.type === 'Literal' || each.type === 'SingleQuoted' || each.type === 'AnsiCQuoted'
        ? each.value
        : each.type === 'SimpleExpansion'
          ? each.text
          : '';
    if (each.type === 'ParameterExpansion' && each.prefix !== '#') {
      names.push(each.parameter);
      if (each.operation || each.prefix) isSafe = false;
    }
    if (/[`[]|\$[({\d@*]/.test(text)) isSafe = false;
    names.push(...(text.match(/(?<!\w)[A-Za-z_]\w*/g) ?? []));
    line.nested(() => forEachChild(each, visit));
  };
  visit(node);

  const isNumber = (name: string) =>
    !steersPrograms(name) &&
    (state.variables.has(name) ? isTokenLike(state.variables.get(name)) : !FILLED_BY_THE_LINE.test(name));
  if (!isSafe || !names.every(isNumber)) line.giveUpOn('text' in node ? node.text : 'arithmetic', state);
  return names;
}
