import { parse, TomlError } from 'smol-toml';
import { z } from 'zod';
import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { Result } from '../../../shared/permission.ts';
import { MOST_IMPORTED_RULES } from '../../../shared/rule-import.ts';
import { isJudgedByEffects } from '../../chain/tool-names.ts';
import { parseEntry } from '../../rules/files/document.ts';
import type { Importer } from '../../rules/files/importer.ts';
import {
  asking,
  askingAboutText,
  commandScope,
  strictestFirst,
  toolScope,
  withWildcards,
  type Entry,
  type Translation,
} from '../../rules/files/translation.ts';
import { wildcardsOf } from './regex-wildcards.ts';

const RESULTS = { allow: 'Allowed', ask_user: 'AskUser', deny: 'Denied' } satisfies Record<string, Result>;
const SHELL = 'run_shell_command';
const PATH_TOOLS: Partial<Record<string, 'read' | 'write'>> = {
  read_file: 'read',
  write_file: 'write',
  replace: 'write',
};

const Texts = z
  .union([z.string().min(1), z.array(z.string().min(1)).min(1).max(1000)])
  .transform((each) => [each].flat());
const GeminiRule = z.looseObject({
  toolName: Texts.optional(),
  mcpName: z.string().optional(),
  argsPattern: z.string().optional(),
  commandPrefix: Texts.optional(),
  commandRegex: z.string().optional(),
  decision: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['allow', 'ask_user', 'deny'])),
  priority: z.number().default(0),
  modes: z.array(z.string()).default([]),
  interactive: z.boolean().optional(),
});
type GeminiRule = z.infer<typeof GeminiRule>;

const KNOWN_FIELD = /^(deny_?message|allow_?(redirection|command_?substitution))$/i;

/** It holds only in some modes, for a subagent, by a tool's annotations, or by a field that is not known here. */
const isConditional = (rule: GeminiRule) =>
  (rule.modes.length > 0 && !rule.modes.includes('default')) ||
  rule.interactive === false ||
  (Boolean(rule.commandPrefix ?? rule.commandRegex) && rule.toolName?.includes(SHELL) === false) ||
  Object.keys(rule).some((field) => !Object.hasOwn(GeminiRule.shape, field) && !KNOWN_FIELD.test(field));

/** The expression is tested against the call's JSON, from the start of the command. A `"` there ends the command. */
function commandsMatching(texts: string[], isExact: boolean, allows: boolean): Translation[] {
  return texts.map((text) => {
    if (allows) {
      const isPlain = isExact && /^[\w./:= -]+"?$/.test(text);
      return isPlain
        ? { scope: { ...commandScope(text.replace('"', '').trim()), exact: text.endsWith('"') }, note: 'narrower' }
        : { note: 'pattern' };
    }
    const command = text.replace(/".*/s, '').replaceAll('\\', '*').trimStart();
    const pattern = (command.endsWith(' ') ? command.trimEnd() : `${command}*`).replace(/\*+/g, '*');
    return {
      scope: withWildcards(commandScope(pattern)),
      note: 'stricter',
      otherwise: () => [askingAboutText(pattern)],
    };
  });
}

/** A wildcard of the expression may cross folders, so only its last name is kept, in any folder. */
function pathsMatching(texts: string[], access: 'read' | 'write'): Translation[] | undefined {
  const names = texts.map((text) =>
    text
      .replace(/".*/s, '')
      .split(/[*/\\]/)
      .findLast((name) => /\w/.test(name)),
  );
  if (!names.every((name) => name !== undefined)) return undefined;
  const scope = (name: string) =>
    withWildcards({ permissionType: 'FileAccess', resourcePrefix: `/**/*${name}*`, access });
  return names.map((name) => ({ scope: scope(name), note: 'stricter' }));
}

/** Nothing where no rule can follow the expression. */
function byArguments(tool: string, source: string, allows: boolean): Translation[] | undefined {
  const found = wildcardsOf(source);
  if (!found) return undefined;
  const valuesOf = (field: string) => {
    const values = found.texts.map((text) => text.split(new RegExp(`"${field}":[ *]?"`))[1]);
    return values.every((value) => value !== undefined) ? values : undefined;
  };
  if (tool === SHELL) {
    const isAlone = found.texts.every((text) => /^\0?"command":"/.test(text));
    const commands = valuesOf('command');
    if (commands) return commandsMatching(commands, found.isExact && isAlone, allows);
    const namesNoField = !found.texts.some((text) => text.includes('"'));
    return namesNoField
      ? commandsMatching(
          found.texts.map((text) => `*${text}`),
          false,
          allows,
        )
      : undefined;
  }
  const access = Object.hasOwn(PATH_TOOLS, tool) ? PATH_TOOLS[tool] : undefined;
  // The other tools have further texts, such as a file's contents, that the expression may be about.
  const isPathOnly = tool === 'read_file' && !found.texts.some((text) => /"./.test(text));
  const paths = valuesOf('file_path') ?? (isPathOnly ? found.texts : undefined);
  return access && paths && !allows ? pathsMatching(paths, access) : undefined;
}

function wholeTool(name: string, allows: boolean): Translation[] {
  if (allows && (isJudgedByEffects(name) || name === '*')) return [{ note: 'whole_tool' }];
  if (allows && /^(mcp[_:])?[^_:]*\*/.test(name)) return [{ note: 'wildcard' }];
  if (allows) return [{ scope: { ...toolScope(name), exact: true } }];
  // As a command rule it stays below the allowed commands that outrank it.
  if (name === SHELL) return [{ scope: withWildcards(commandScope('*')) }];
  // A name may also be that of a subagent.
  const isOpen =
    !isJudgedByEffects(name) && !/^mcp[_:]|\*|^(google_web_search|invoke_agent|activate_skill)$/.test(name);
  return [name, ...(isOpen ? [`invoke_agent:${name}`] : [])].map((each) => ({ scope: toolScope(each) }));
}

function translate(rule: GeminiRule, name: string): Translation[] {
  const allows = rule.decision === 'allow';
  const { commandPrefix, commandRegex, argsPattern } = rule;
  if (commandPrefix) {
    if (allows && argsPattern) return [{ note: 'pattern' }];
    return commandPrefix.map((prefix) => ({
      scope: commandScope(prefix.trim()),
      otherwise: () => [askingAboutText(prefix)],
    }));
  }
  const source = commandRegex ? `"command":"(?:${commandRegex})` : argsPattern;
  if (!source) return wholeTool(name, allows);
  return (
    byArguments(commandRegex ? SHELL : name, source, allows) ?? [allows ? { note: 'pattern' } : asking(toolScope(name))]
  );
}

function entriesOf(rule: GeminiRule, line: number, hasExceptions: boolean): Entry[] {
  const { decision, toolName, mcpName, commandPrefix, commandRegex, argsPattern } = rule;
  const tools = commandPrefix || commandRegex ? [SHELL] : (toolName ?? ['*']);
  return tools.map((tool) => {
    const name = mcpName ? `mcp:${mcpName}:${tool}` : tool;
    const source = [decision, name, commandPrefix?.join(', ') ?? commandRegex ?? argsPattern ?? []].flat().join(' ');
    const translations = translate(rule, name).map((each): Translation => {
      if (decision === 'allow') return each.scope && isConditional(rule) ? { note: 'condition' } : each;
      // Not every allow that outranks a deny of a whole tool can be imported, so the person decides.
      const hidesAllows =
        hasExceptions && each.scope?.permissionType === 'Function' && (name === '*' || isJudgedByEffects(name));
      return each.scope && (hidesAllows || isConditional(rule)) ? { ...each, ...asking(each.scope) } : each;
    });
    return { line, source, result: RESULTS[decision], translations };
  });
}

function parseToml(text: string) {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw invalid(msg('rules.toml', { line: error.line, column: error.column }));
  }
}

/** Gemini CLI takes the matching rule with the highest priority. */
function entries(text: string): Entry[] {
  const { rule: written = [], safety_checker: checkers, ...others } = parseToml(text);
  const [stray] = Array.isArray(written) ? Object.keys(others) : ['rule'];
  if (stray !== undefined || !Array.isArray(written)) throw invalid(msg('rules.toml_table', { name: stray ?? '' }));
  const linesOf = (table: RegExp) => text.split('\n').flatMap((each, index) => (table.test(each) ? index + 1 : []));
  const lines = linesOf(/^\s*\[\[\s*rule\s*\]\]/);
  if (written.length > MOST_IMPORTED_RULES)
    throw invalid(msg('rules.too_many', { line: lines[MOST_IMPORTED_RULES] ?? 1, limit: MOST_IMPORTED_RULES }));

  const rules = written
    .map((each, index) => ({ line: lines[index] ?? 1, rule: parseEntry(GeminiRule, each, lines[index] ?? 1) }))
    .map((each) => ({ ...each, result: RESULTS[each.rule.decision] }))
    .sort((a, b) => b.rule.priority - a.rule.priority || strictestFirst(a, b));
  const allowed = new Set<string>();
  const entries = rules.flatMap(({ rule, line }) => {
    const tools = rule.toolName ?? ['*'];
    const own = entriesOf(
      rule,
      line,
      tools.some((tool) => allowed.has(tool)),
    );
    if (rule.decision === 'allow') for (const tool of ['*', ...tools]) allowed.add(tool);
    return own;
  });
  const settings = checkers ? linesOf(/^\s*\[\[\s*safety_checker\s*\]\]/) : [];
  const setting = (line: number): Entry => ({
    line,
    source: 'safety_checker',
    result: 'Allowed',
    translations: [{ note: 'setting' }],
  });
  return [...entries, ...settings.map(setting)];
}

const TOML_TABLE = /^[ \t]*(\[\[?[ \t]*[a-z_]+[ \t]*\]|rule[ \t]*=[ \t]*\[)/im;

export const IMPORTER: Importer = {
  folder: /\/\.gemini\/policies$/,
  // A Codex rules file may have such a line too.
  text: { recognizes: (text) => TOML_TABLE.test(text) && !/^[ \t]*prefix_rule\(/m.test(text), entries },
};
