import { forEachChild, parse, type SyntaxNode } from 'unbash';
import type { Effect, RunEffect } from '../../shared/effect.ts';
import { invalid } from '../../shared/errors.ts';
import { baseName } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import type { Attempt } from '../../shared/request.ts';
import { formatAddress, parseAddress } from './addresses.ts';
import { realPath, type Machine } from './machine.ts';
import { absolutePath, expandHome } from './paths.ts';
import { withoutTypePrefix } from './patterns.ts';

export interface Place {
  machine: Machine;
  /** Canonical, with its links followed. */
  cwd?: string;
}

function fileEffect(path: string, access: Access, { machine, cwd }: Place): Effect {
  const named = absolutePath(expandHome(path, machine.home), cwd);
  if (named === undefined) throw invalid(`"${path}" is a relative path, and the request has no cwd.`);
  const summary = access === 'read' ? 'reads_file' : 'writes_file';
  return { permissionType: 'FileAccess', resource: realPath(named, machine.disk), named, access, summary };
}

function runEffect(words: string[], opaque: boolean, cwd?: string): RunEffect {
  const [program = '', ...args] = words;
  const [flags, operands] = [args.filter((arg) => arg.startsWith('-')), args.filter((arg) => !arg.startsWith('-'))];
  return {
    permissionType: 'CommandLine',
    resource: words.join(' '),
    summary: opaque ? 'not_understood' : 'runs',
    nature: !opaque && ['ls', 'pwd', 'echo'].includes(program) ? 'reads' : 'other',
    words,
    literalWords: words.length,
    loose: { program: baseName(program), flags, operands, computedFlag: false, computedOperand: false },
    prefixes: [words.length],
    opaque,
    cwd,
  };
}

function commandEffects(line: string, place: Place): Effect[] {
  const effects: Effect[] = [];
  const visit = (node: SyntaxNode) => {
    if (node.type === 'Script' && node.errors?.length) effects.push(runEffect([line], true));
    if (node.type === 'Redirect' && node.target && !node.operator.endsWith('&')) {
      effects.push(fileEffect(node.target.value, node.operator === '<' ? 'read' : 'write', place));
    }
    if (node.type === 'Command' && node.name) {
      const words = [node.name, ...node.args].map((word) => (word.type === 'Word' ? word.value : word.text));
      effects.push(runEffect(words, node.prefix.length > 0 || /[$`]/.test(node.name.text), place.cwd));
    }
    forEachChild(node, visit);
  };
  visit(parse(line));
  return effects;
}

/** Everything that one attempt would do. Throws `invalid_request` for a resource that cannot be one. */
export function effectsOf(attempt: Attempt, place: Place): Effect[] {
  const { permissionType, access } = attempt;
  const resource = withoutTypePrefix(permissionType, attempt.resource);
  if (resource.trim() === '') throw invalid('The resource is empty.');
  if (attempt.leavesSandbox) {
    const lifted: Effect = {
      permissionType: 'Function',
      resource: 'sandbox:leave',
      summary: 'leaves_sandbox',
      onceOnly: true,
    };
    return [...effectsOf({ ...attempt, leavesSandbox: false }, place), lifted];
  }
  switch (permissionType) {
    case 'CommandLine':
      return attempt.foreignShell ? [runEffect([resource], true)] : commandEffects(resource, place);
    case 'FileAccess':
      return [fileEffect(resource, access ?? 'write', place)];
    case 'NetworkAccess': {
      const address = parseAddress(resource);
      if (!address) throw invalid(`"${resource}" is not a host or a URL.`);
      const summary = access === 'write' ? 'sends' : 'reads_host';
      return [
        {
          ...address,
          permissionType,
          resource: formatAddress(address, address.statedPort),
          access: access ?? 'read',
          summary,
        },
      ];
    }
    case 'Function':
      return [{ permissionType, resource, access, summary: 'calls_tool' }];
    case 'DataAccess':
      return [{ permissionType, resource, access, summary: access === 'read' ? 'reads_data' : 'changes_data' }];
  }
}
