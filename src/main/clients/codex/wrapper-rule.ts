// Assent's sandbox cannot start inside Codex's. This rule has Codex start the wrapper outside its own, and nothing
// else. The wrapper runs only a command that has a ticket.
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { baseName } from '../../../shared/paths.ts';
import { quoteWord, quoteWords } from '../../../shared/quoting.ts';
import { codexEntries } from './importer.ts';
import type { SettingsEdit } from '../client.ts';
import { LOCAL_FILES } from '../local-files.ts';
import { partsOf } from '../wrapper.ts';

/** The person's own files. */
export const OWN_RULE_FILES = 'rules/!(assent).rules';
const SYSTEM_FOLDER = '/etc/codex';

const HEADER =
  '# Written by Assent. Its wrapper starts a command in its own sandbox, and only one that it has allowed.\n';

/** As it stands in the rule and in Codex's transcript. */
export const prefixOf = (wrapper: string) => JSON.stringify([wrapper, '--ticket']);

/** Codex matches no rule against a program whose name is quoted. */
export const canHaveRule = (wrapper: string) => quoteWord(wrapper) === wrapper;

/** Each home that shares the file adds its own line. */
const withRule: SettingsEdit['add'] = (text, { wrapper }) => {
  const rule = wrapper && canHaveRule(wrapper) ? `prefix_rule(pattern=${prefixOf(wrapper)}, decision="allow")\n` : '';
  const before = text === '' || text.endsWith('\n') ? text : `${text}\n`;
  return { text: text.includes(rule) ? text : `${before || HEADER}${rule}`, made: [] };
};

const ADDED_RULE = /^prefix_rule\(pattern=\[".*","--ticket"\], decision="allow"\)\r?(\n|$)/gm;

export const WRAPPER_RULE: SettingsEdit = {
  file: 'rules/assent.rules',
  isOptional: true,
  add: withRule,
  upgrade: withRule,
  remove: (text) => text.replace(HEADER, '').replace(ADDED_RULE, ''),
  problems: (text, launch) => (withRule(text, launch).text === text ? [] : [{ kind: 'out_of_date', repairable: true }]),
};

/** The prefixes that a file forbids or prompts for. An empty one stands for a file that cannot be read. */
function restrictedIn(file: string): string[] {
  try {
    return codexEntries(LOCAL_FILES.whole(file) ?? '?')
      .filter(({ result }) => result !== 'Allowed')
      .flatMap(({ translations: [first] }) =>
        first?.scope?.permissionType === 'CommandLine' ? `${first.scope.resourcePrefix} ` : [],
      );
  } catch {
    return [''];
  }
}

/** Whether Codex's own rules may forbid or prompt for a line. They would not see it inside the wrapper. */
export function meetsOwnRule(command: string, configFolders: string[]): boolean {
  if (LOCAL_FILES.whole(join(SYSTEM_FOLDER, 'requirements.toml'))?.includes('prefix_rules')) return true;
  const restricted = [...configFolders, SYSTEM_FOLDER]
    .flatMap((folder) => globSync('rules/*.rules', { cwd: folder }).map((file) => join(folder, file)))
    .flatMap(restrictedIn);
  const lines = partsOf(command).flatMap(([program = '', ...rest]) =>
    [program, baseName(program)].map((name) => `${quoteWords([name, ...rest])} `),
  );
  return restricted.some((prefix) => lines.some((line) => line.startsWith(prefix)));
}
