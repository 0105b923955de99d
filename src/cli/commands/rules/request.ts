import { isAbsolute, resolve, win32 } from 'node:path';
import { Option, type Command } from 'commander';
import type { Decision } from '../../../shared/decision.ts';
import { Access, Shell, type PermissionRequest, type PermissionType, type Result } from '../../../shared/permission.ts';
import { quoteWords } from '../../../shared/quoting.ts';
import type { RuleInput } from '../../../shared/rule.ts';
import { EXIT, oneLine } from '../../output.ts';

export const TYPES = {
  command: 'CommandLine',
  file: 'FileAccess',
  network: 'NetworkAccess',
  function: 'Function',
  data: 'DataAccess',
} as const satisfies Record<string, PermissionType>;

export const ONLY_WORDS = {
  action: 'this action only',
  reading: 'reading only',
  'local-work': 'everyday local work only',
  'feature-branches': 'feature branches only',
} as const;

export const RESULT_WORDS: Record<Result, string> = { Allowed: 'allow', AskUser: 'ask', Denied: 'deny' };

/** A rule on one line, with every limit but its agent and project. */
export function ruleLine(rule: RuleInput): string {
  const { result, permissionType, access, exact, resourcePrefix, only, wildcards, outside, folder, expiresAt } = rule;
  const limits = [
    only && ONLY_WORDS[only],
    wildcards && 'wildcards',
    outside && 'also outside the sandbox',
    folder && `in ${folder}`,
    expiresAt && `until ${expiresAt}`,
  ].filter(Boolean);
  const words = [RESULT_WORDS[result], permissionType, access, exact && 'exactly', resourcePrefix];
  return oneLine([...words, limits.length > 0 && `(${limits.join(', ')})`].filter(Boolean).join(' '));
}

const EXIT_CODES: Record<Result, number> = { Allowed: EXIT.ok, Denied: EXIT.denied, AskUser: EXIT.wouldAsk };

export interface SubjectOptions {
  type: keyof typeof TYPES;
  access?: Access;
  json?: boolean;
}

export interface RequestOptions extends SubjectOptions {
  shell?: Shell;
  cwd?: string;
  tool?: string;
}

export const typeOption = () =>
  new Option('-t, --type <type>', 'what kind of thing it is').choices(Object.keys(TYPES)).default('command');
export const accessOption = (description: string) =>
  new Option('--access <access>', description).choices(Access.options);

/** Makes a path absolute. The gate resolves those that begin with `~` or a drive letter. */
export const fullPath = (path: string) =>
  /^~|^file:/i.test(path) || isAbsolute(path) || win32.isAbsolute(path) ? path : resolve(path);

/** Adds the arguments that `check` and `explain` share. */
export const withRequestArguments = (command: Command) =>
  command
    .argument('<resource...>', 'a command line, a path, a URL or a name')
    .addOption(typeOption())
    .addOption(accessOption('for a file (default: write), a host (default: read) or data'))
    .addOption(
      new Option('--shell <shell>', 'what runs a command (default: posix, which is bash or zsh)').choices(
        Shell.options,
      ),
    )
    .option('--cwd <folder>', 'where it happens (default: here)')
    .option('--tool <name>', 'the tool that would do it')
    .option('--json', 'print the decision as JSON');

export function parseRequest(
  words: string[],
  { type, access, shell, cwd = '.', tool }: RequestOptions,
): PermissionRequest {
  const [only = ''] = words;
  if (words.length > 1 && (type !== 'command' || shell === 'powershell'))
    throw new Error('Give one resource. Put it in quotes if it holds spaces.');
  const resource = words.length > 1 ? quoteWords(words) : only;
  return { permissionType: TYPES[type], resource, access, shell, cwd: fullPath(cwd), tool };
}

export function printVerdict({ result, reason, explanation, message }: Decision) {
  console.log(`${result} (${reason}): ${oneLine(explanation)}`);
  if (message) console.log(`The person's note: ${oneLine(message)}`);
}

export function exitWith({ result }: Decision) {
  process.exitCode = EXIT_CODES[result];
}
