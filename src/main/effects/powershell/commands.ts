import { computed, literal } from '../argument.ts';
import { giveUp } from '../shell/builtin.ts';
import { bind, parameterSpecs } from './binding.ts';
import { CmdletCall, type Cmdlet } from './cmdlet-call.ts';
import { VERSION_5_REQUEST } from './cmdlets/outside.ts';
import { evaluate } from './expressions.ts';
import { CMDLETS, meaningOf } from './names.ts';
import { parsePowerShell } from './parse.ts';
import { programArguments, runProgram, windowsReadings } from './programs.ts';
import type { Session } from './session.ts';
import type { Command } from './syntax.ts';
import { derivedFrom, textOf, unknownValue, type Value } from './values.ts';

function runCmdlet(name: string, cmdlet: Cmdlet, node: Command, input: Value | undefined, session: Session): Value {
  const call = new CmdletCall(name, cmdlet, bind(node, parameterSpecs(cmdlet.parameters)), input, session);
  const output = cmdlet.run(call);
  call.finish();
  return call.isUnderstood ? output : unknownValue('…', 'objects');
}

/** Its words are still checked against the denies, as those of an unknown program are. */
function runUnknownCmdlet(name: string, node: Command, input: Value | undefined, session: Session): Value {
  const args = programArguments(node, session);
  const first = session.line.effects.length;
  runProgram(literal(name), [args], session.shell, undefined, session);
  for (const effect of session.line.effects.slice(first))
    if (effect.permissionType === 'CommandLine') Object.assign(giveUp(effect), { actions: [] });
  if (name === 'Invoke-Expression') {
    const code = args.findLast((arg) => !arg.computed)?.text ?? textOf(input) ?? '';
    session.maybe(() => session.run(parsePowerShell(code) ?? []));
  }
  return unknownValue('…', 'objects');
}

/** Whether the words make sense to the cmdlet. If they do not, as in `curl -fsSL`, they are meant for the program. */
function fitsCmdlet(cmdlet: Cmdlet, node: Command): boolean {
  const specs = parameterSpecs(cmdlet.parameters);
  // A parameter that the cmdlet has but Assent does not understand still counts as a match.
  const bound = bind(
    node,
    specs.map((spec) => ({ ...spec, isRefused: false })),
  );
  const target = specs.find(({ position }) => position === 0)?.names[0];
  return bound.every(({ name }) => name) && bound.some(({ name }) => name === target || name === 'LiteralPath');
}

/** Adds the effects of one command of a pipeline, and returns its output. */
export function runCommand(node: Command, input: Value | undefined, session: Session): Value {
  if (node.name.type === 'block') {
    const { body } = node.name;
    programArguments(node, session);
    return derivedFrom(node.source, [session.repeat(() => session.run(body))]);
  }
  const written = textOf(evaluate(node.name, session));
  const { cmdlet: name, isProgram } = written ? meaningOf(written, session.isWindows) : { isProgram: true };
  const cmdlet = name !== undefined && Object.hasOwn(CMDLETS, name) ? CMDLETS[name] : undefined;
  if (name && !isProgram) {
    if (written && written.toLowerCase() !== name.toLowerCase()) session.addForDenies([written]);
    return cmdlet ? runCmdlet(name, cmdlet, node, input, session) : runUnknownCmdlet(name, node, input, session);
  }
  const other = /^(curl|wget)$/i.test(written ?? '') ? VERSION_5_REQUEST : cmdlet;
  const asCmdlet = name && other && fitsCmdlet(other, node) ? runCmdlet(name, other, node, input, session) : undefined;
  const program = written ? literal(/^md$/i.test(written) ? 'mkdir' : written) : computed(node.name.source);
  const args = programArguments(node, session);
  const readings = session.isWindows ? windowsReadings(program, args) : [args];
  const output = runProgram(program, readings, session.shell, input, session);
  return asCmdlet ? derivedFrom('…', [asCmdlet, output]) : output;
}
