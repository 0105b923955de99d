import { forEachChild, type SyntaxNode } from 'unbash';
import { isNumber } from '../argument.ts';
import type { Line } from './line.ts';
import type { State } from './state.ts';
import { isSetByShell, isSecretVariable, steersPrograms } from './variables.ts';

/**
 * Bash evaluates whatever text a variable or a substitution brings into arithmetic, and `a[$(…)]` runs a command.
 * So only numbers may come in. Returns the variables that it names, which it may also have set.
 */
export function checkArithmetic(node: SyntaxNode, state: State, line: Line): string[] {
  const names: string[] = [];
  let isSafe = true;
  const visit = (each: SyntaxNode) => {
    if (each.type === 'CommandExpansion' || each.type === 'ArithmeticCommandExpansion') {
      const printed = line.walker.substitutions(each, state);
      if (!printed || !isNumber(printed)) isSafe = false;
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

  const holdsANumber = (name: string) => {
    const value = state.variables.get(name);
    // The shell's error for a non-numeric value would print the secret.
    return !steersPrograms(name) && !isSetByShell(name) && (value ? isNumber(value) : !isSecretVariable(name));
  };
  if (!isSafe || !names.every(holdsANumber)) line.markNotUnderstood('text' in node ? node.text : 'arithmetic', state);
  return names;
}
