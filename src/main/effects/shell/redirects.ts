import type { Redirection } from 'unbash';
import type { Effect } from '../../../shared/effect.ts';
import type { Access } from '../../../shared/permission.ts';
import { computed, leadOf, literal, type Argument } from '../argument.ts';
import { networkEffects, unknownHost } from '../network.ts';
import { usedFileEffects } from '../repository/printed-effects.ts';
import { expandQuoted, expandValue, expandWord } from './expand.ts';
import type { Line } from './line.ts';
import type { State } from './state.ts';

export interface Redirected {
  effects: Effect[];
  stdin?: Argument;
  /** The command's output is redirected or mixed with its errors. */
  changesOutput: boolean;
}

function targetEffects(target: Argument, access: Access, state: State, { place, hasLinked }: Line): Effect[] {
  if (/^\/dev\/(tcp|udp)\//.test(leadOf(target))) {
    const [host, port] = target.text.split('/').slice(3);
    const address = target.computed
      ? undefined
      : networkEffects(literal(`${host?.includes(':') ? `[${host}]` : host}:${port}`), { access: 'write' }, place);
    return address ?? [unknownHost(target.text)];
  }
  const effects = state.cwds.flatMap((cwd) =>
    usedFileEffects(target, { access, makesFolder: false }, { ...place, cwd }),
  );
  return hasLinked ? effects.map((effect) => ({ ...effect, opaque: true })) : effects;
}

/**
 * Writing to `/dev/stdout` needs no permission, and opens anew whatever that descriptor leads to.
 * So the descriptors that are written to must never lead to a file that was opened for reading.
 */
function turnsInputIntoOutput({ operator, descriptor }: Redirection, target: string): boolean {
  const number = descriptor?.type === 'FileDescriptor' ? descriptor.value : Number(operator.startsWith('>'));
  const isOutput = number === 1 || number === 2 || number > 9;
  return isOutput && (operator === '<' || (operator.endsWith('&') && /^(?![12]-?$)\d+-?$/.test(target)));
}

export function redirect(
  redirections: readonly Redirection[],
  state: State,
  line: Line,
  pipedIn: Argument | undefined,
): Redirected {
  const result: Redirected = { effects: [], stdin: pipedIn, changesOutput: false };
  for (const each of redirections) {
    if (each.descriptor?.type === 'FileDescriptorVariable') line.markNotUnderstood(`{${each.descriptor.name}}`, state);
    // zsh joins several inputs, where bash takes the last.
    const feed = (input: Argument) =>
      (result.stdin =
        (each.descriptor ?? result.stdin)
          ? { ...computed(input.text), isSecret: input.isSecret ?? result.stdin?.isSecret }
          : { ...input, isHereText: true });
    if (each.type === 'HereDoc') {
      if (!each.closing) line.markNotUnderstood(`<<${each.delimiter?.text ?? ''}`, state);
      const body = each.body.parts ? expandQuoted(each.body.parts, state, line) : literal(each.body.text);
      // Escapes and stripped tabs make the text differ from what was written.
      const isAsWritten =
        each.operator === '<<' && (each.body.parts || each.delimiter?.quoted || !body.text.includes('\\'));
      feed(isAsWritten ? body : { ...body, computed: computed('').computed });
    } else if (!each.target) {
      line.markNotUnderstood(each.operator, state);
    } else if (each.type === 'HereString') {
      feed(expandValue(each.target, state, line));
    } else {
      for (const target of expandWord(each.target, state, line)) {
        // zsh reads `>! file` as a redirection to that file, and `<1-9>` as a glob.
        const isNumberGlob = each.operator === '<' && /^\d*-\d*$/.test(target.text);
        if (target.text.startsWith('!') || isNumberGlob || turnsInputIntoOutput(each, target.text))
          line.markNotUnderstood(`${each.operator}${target.text}`, state);
        // ripgrep searches its folder unless its input is a file or a pipe.
        const mayBeDevice = each.operator === '<&' || (target.text.includes('/dev/') && target.text !== '/dev/fd/63');
        if (each.operator.startsWith('<')) result.stdin = mayBeDevice ? undefined : computed('input');
        else if (
          target.text !== '/dev/null' ||
          each.descriptor?.type !== 'FileDescriptor' ||
          each.descriptor.value !== 2
        )
          result.changesOutput = true;
        if (each.operator.endsWith('&') && !target.computed && /^(\d+-?|-)$/.test(target.text)) continue;
        if (each.operator.startsWith('<')) result.effects.push(...targetEffects(target, 'read', state, line));
        if (each.operator.includes('>')) result.effects.push(...targetEffects(target, 'write', state, line));
      }
    }
  }
  return result;
}
