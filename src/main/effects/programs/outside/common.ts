import type { Invocation } from '../invocation.ts';
import { DESTROYS, SHOWS_SECRETS, type Spec, type Traits } from '../program.ts';
import type { Reading } from '../reading.ts';

/** One answer can cover all of a tool's commands that have these traits. */
export const READS_OUTSIDE: Traits = { does: 'reads_outside', sends: false, keep: 0 };

/** For a command whose flags and operands say what it changes, so that only the whole line is remembered. */
export const CHANGES_OUTSIDE: Traits = { does: 'changes_outside', sends: true, keep: 'exact' };

/** For `with`: the flag stays in the remembered action, and takes a command out of "reading". */
export const CHANGES_TARGET: Traits = {};

const DESTRUCTIVE_VERB = /^(delete|destroy|terminate|rm|rb|drop|purge|uninstall)(-|$)/;
const SECRET_NOUN = /secret|token|credential|password|connection-string|^keys?$|-keys$/;

/** For a command that no table lists, its words say whether it destroys something or prints a secret. */
export function judgeByWords(call: Invocation) {
  const words = [call.subcommand, ...call.operands].map((word) => word?.text ?? '');
  if (words.some((word) => SECRET_NOUN.test(word))) call.set(SHOWS_SECRETS);
  const hasDestructiveFlag = call.args.some(({ text }) => /^--?(destroy|delete)$/.test(text));
  if (hasDestructiveFlag || words.some((word) => DESTRUCTIVE_VERB.test(word))) call.set(DESTROYS);
}

/** With a flag that is unknown, computed or marked in its table, a read may do more than read. */
export function downgradeDoubtfulRead(call: Invocation, { hasUnknownFlag, computedFlag }: Reading) {
  const isDoubtful = hasUnknownFlag || computedFlag || call.flags.some(({ traits }) => traits);
  if (call.traits.does === 'reads_outside' && isDoubtful)
    call.set({ ...CHANGES_OUTSIDE, ...(hasUnknownFlag && { does: 'unknown_flag' }) });
}

export const UNLISTED_CHANGE: Spec = { ...CHANGES_OUTSIDE, refine: judgeByWords };

const joined = (...lists: (string | undefined)[]) => lists.filter(Boolean).join(' ');

/** Gives a command, and every command beneath it, the flags that the tool accepts anywhere on its line. */
export function withGlobalFlags(global: Spec, spec: Spec): Spec {
  const { subcommands, otherSubcommand } = spec;
  const beneath = Object.entries(subcommands ?? {}).map(
    ([names, each]) => [names, withGlobalFlags(global, each)] as const,
  );
  return {
    ...global,
    ...spec,
    switches: joined(global.switches, spec.switches) || undefined,
    options: joined(global.options, spec.options) || undefined,
    flags: { ...global.flags, ...spec.flags },
    with: { ...global.with, ...spec.with },
    subcommands: subcommands && Object.fromEntries(beneath),
    otherSubcommand: otherSubcommand && withGlobalFlags(global, otherSubcommand),
  };
}

/** Splits a list of commands that is written with commas. */
export const commandSet = (list: string) => new Set(list.split(/,\s*/));
