import { mayBeMany, type Argument } from '../../argument.ts';
import type { Setting } from '../../repository/git.ts';
import { printedSettingEffects } from '../../repository/printed-effects.ts';
import type { Invocation } from '../invocation.ts';
import { CONFIGURES, type Spec } from '../program.ts';

const HARMLESS_SETTING =
  /^(user\.(name|email)|color\.[\w.]+|advice\.\w+|core\.(quotepath|autocrlf|filemode)|init\.defaultbranch|(commit|tag)\.gpgsign|pull\.(rebase|ff)|push\.(default|autosetupremote)|log\.\w+|gc\.auto)$/i;

export function isHarmlessSetting({ text, computed }: Argument): boolean {
  const [name = '', value] = text.split('=');
  return (
    !computed &&
    (HARMLESS_SETTING.test(name) || (/^core\.(pager|editor)$/i.test(name) && /^(cat|true|)$/.test(value ?? '-')))
  );
}

/** `name` is the one setting that is printed. Without it, any may be. */
function printsSettings(call: Invocation, name: Argument | undefined) {
  const only = name && !name.computed && !name.isGlob ? name.text.toLowerCase() : undefined;
  if (only && HARMLESS_SETTING.test(only)) return;
  const scopes = ['local', 'global', 'system'].filter((scope) => call.has(`--${scope}`));
  const isPrinted = (setting: Setting) =>
    (scopes.length === 0 || scopes.includes(setting.scope)) && (!only || setting.name.toLowerCase() === only);
  call.add(printedSettingEffects(isPrinted, call.place));
}

/** The URLs of the remotes, which `url.….insteadOf` may rewrite. */
export const printsRemotes = (call: Invocation) =>
  call.add(printedSettingEffects(({ name }) => /^(remote|url)\./.test(name), call.place));

function config(call: Invocation) {
  const verb = /^(get|list|set|unset|edit)$/.test(call.operands[0]?.text ?? '')
    ? call.operands.shift()?.text
    : undefined;
  const [name, value] = call.operands;
  const isReading =
    call.has('--get', '--get-all', '--get-regexp', '-l') ||
    verb === 'get' ||
    verb === 'list' ||
    (!verb && name && !mayBeMany(name) && !value && !call.has('--unset', '--unset-all', '--remove-section'));
  // After a verb come more flags, which may name a file.
  if (isReading) {
    printsSettings(
      call,
      call.has('-l', '--get-regexp') || (verb && call.operands.length !== 1) || name?.text.startsWith('-')
        ? undefined
        : name,
    );
    return call.set({ nature: 'reads', operands: [verb ? 'guess' : 'text'] });
  }
  const isHarmless = name && isHarmlessSetting(name) && !call.has('-f', '--rename-section');
  // Any other setting can name a program that a later, read-only command runs.
  call.set(isHarmless ? { does: 'configures', keep: 1 } : { ...CONFIGURES, onceOnly: true });
}

export const GIT_CONFIG: Spec = {
  // What follows a name is its value, even where it looks like `--get`.
  flagsFirst: true,
  operands: ['text'],
  switches:
    '--get --get-all --get-regexp -l|--list --global --local --system --show-origin --show-scope --bool --unset --unset-all --add --remove-section --rename-section',
  flags: { '-f|--file': 'read' },
  refine: config,
};
