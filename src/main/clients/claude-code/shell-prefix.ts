// Claude Code takes the prefix as a full path, with no `~` or variable in it, so one value cannot serve two homes. Where
// `settings.json` is synced, the prefix goes in `.claude.json`, which belongs to one machine.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { wrapperPath } from '../../sandbox/wrapper.ts';
import type { HookLaunch, SettingsEdit } from '../client.ts';
import { isAssentCommand, placesOf } from '../connection/hook-entries.ts';
import type { Host } from '../connection/host.ts';
import { appendAt, removeAt, replaceAt, valueAt } from '../connection/json-text.ts';
import { readOwnFile } from '../connection/record.ts';
import { LOCAL_FILES } from '../local-files.ts';
import { settingsIn } from '../wrapper.ts';

export const PREFIX = 'CLAUDE_CODE_SHELL_PREFIX';
const SETTING = ['env', PREFIX];
const STATE_FILE = '.claude.json';

/** Whichever data folder it lies in, so that an old one is replaced. */
export const isWrapper = (value: unknown) => typeof value === 'string' && value.endsWith('/sandbox/confine');

/** A project's settings can name another prefix. The hook runs with the variables that the command will get. */
export const WRAPPER_TEST = `[ "\${${PREFIX}-}" = "$wrapper" ] && session=\${CLAUDE_CODE_SESSION_ID-}`;

/** It lies in CLAUDE_CONFIG_DIR where that is set, and else in the home folder. */
export function stateFile(configFolder: string, { home }: Pick<Host, 'home'>): string {
  const [inside, atHome] = [join(configFolder, STATE_FILE), join(home, STATE_FILE)];
  const isUsual = configFolder === join(home, '.claude') && (existsSync(atHome) || !existsSync(inside));
  return isUsual ? atHome : inside;
}

/** Whether `settings.json` shows signs of another home, or the prefix has been kept out of it before. */
export function isSynced(configFolder: string, host: Host): boolean {
  const wrapper = wrapperPath(host.dataFolder);
  if (readOwnFile(stateFile(configFolder, host))?.includes(JSON.stringify(wrapper))) return true;
  const { env, hooks } = settingsIn(LOCAL_FILES.whole(join(configFolder, 'settings.json')));
  if (env?.[PREFIX] !== undefined) return isWrapper(env[PREFIX]) && env[PREFIX] !== wrapper;
  // Version 0.1 wrote no prefix and named the data folder in full. Any other hook without one is another home's work.
  const entries = JSON.stringify(hooks?.PreToolUse ?? []);
  return isAssentCommand(entries) && !entries.includes(`${host.dataFolder}/`);
}

/** A prefix of the person's own is left as it is, and their commands are then judged as without a sandbox. */
function withPrefix(text: string, { wrapper, host }: HookLaunch): { text: string; made: string[] } {
  const [environment, prefix] = [valueAt(text, ['env']), valueAt(text, SETTING)];
  if (!wrapper || prefix === wrapper) return { text, made: [] };
  if (isWrapper(prefix)) return { text: replaceAt(text, SETTING, wrapper), made: [] };
  const inherited = host.env[PREFIX];
  if (prefix !== undefined || (inherited && !isWrapper(inherited))) return { text, made: [] };
  if (environment === undefined) {
    const isBlank = text.trim() === '';
    const added = appendAt(isBlank ? '{}\n' : text, [], { [PREFIX]: wrapper }, 'env');
    return { text: added, made: isBlank ? ['', 'env'] : ['env'] };
  }
  const isObject = typeof environment === 'object' && environment !== null && !Array.isArray(environment);
  return { text: isObject ? appendAt(text, ['env'], wrapper, PREFIX) : text, made: [] };
}

function withoutPrefix(text: string, made: string[]): string {
  if (!isWrapper(valueAt(text, SETTING))) return text;
  const isAlone = Object.keys(valueAt(text, ['env']) as object).length === 1;
  const rest = removeAt(text, isAlone && made.includes('env') ? ['env'] : SETTING);
  return made.includes('') && rest.trim() === '{}' ? '' : rest;
}

const placeInSettings: SettingsEdit['add'] = (text, launch) =>
  launch.isSynced ? { text: withoutPrefix(text, ['env']), made: [] } : withPrefix(text, launch);

function isOfOtherHome(text: string, { host }: HookLaunch): boolean {
  const prefix = valueAt(text, SETTING);
  return isWrapper(prefix) && prefix !== wrapperPath(host.dataFolder);
}

/** False if the hook itself is missing, since the hook's own check reports that. */
const isOutOfDate = (text: string, launch: HookLaunch) =>
  placesOf(text, 'PreToolUse').length > 0 && placeInSettings(text, launch).text !== text;

export const SHELL_PREFIX: SettingsEdit = {
  file: 'settings.json',
  add: placeInSettings,
  upgrade: (text, launch) => (isOutOfDate(text, launch) ? placeInSettings(text, launch) : { text, made: [] }),
  remove: withoutPrefix,
  problems(text, launch) {
    if (isOfOtherHome(text, launch)) return [{ kind: 'other_home', repairable: true }];
    return isOutOfDate(text, launch) ? [{ kind: 'out_of_date', repairable: true }] : [];
  },
};

const placeOnMachine: SettingsEdit['add'] = (text, launch) =>
  launch.isSynced ? withPrefix(text, launch) : { text, made: [] };

export const OWN_MACHINE_PREFIX: SettingsEdit = {
  file: STATE_FILE,
  locate: stateFile,
  isOptional: true,
  add: placeOnMachine,
  upgrade: placeOnMachine,
  remove: withoutPrefix,
  problems: (text, launch) =>
    placeOnMachine(text, launch).text === text ? [] : [{ kind: 'out_of_date', repairable: true }],
};
