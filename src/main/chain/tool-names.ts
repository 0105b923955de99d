// Users name a tool as their own client does. These are the other names that such a name stands for.
import type { NameEffect } from '../../shared/effect.ts';
import { PROFILES, ofEveryClient, type ToolKind } from '../clients/profiles.ts';

/** A row is one kind of tool, with its names in every client. */
const rowsOf = (...kinds: ToolKind[]) => kinds.map((kind) => PROFILES.flatMap(({ tools }) => tools?.[kind] ?? []));

/** These are judged by their commands, paths and hosts. */
const JUDGED_BY_EFFECTS = rowsOf('shell', 'read', 'edit', 'write', 'list', 'search', 'fetch', 'mcpResource');

/** These act on the conversation. A call may add what it starts, as in `Skill:deploy`. */
const JUDGED_BY_NAME = rowsOf('subagent', 'skill', 'todo', 'question');

const NARROWER = ofEveryClient('narrowerTools');

const WEB_SEARCH = rowsOf('webSearch');

const rowsWith = (rows: string[][], name: string) =>
  rows.filter((row) => row.some((each) => each.toLowerCase() === name.toLowerCase()));

const NAMES_JUDGED_BY_EFFECTS = new Set(JUDGED_BY_EFFECTS.flat().map((name) => name.toLowerCase()));

export const isJudgedByEffects = (tool: string) => NAMES_JUDGED_BY_EFFECTS.has(tool.toLowerCase());

/** A server's name may hold the separator too, so every split is a possible reading. */
function splits(rest: string, separator: RegExp): string[] {
  return Array.from(rest.matchAll(separator), ({ index, 0: found }) => [
    rest.slice(0, index),
    rest.slice(index + found.length),
  ])
    .filter(([server]) => server !== '')
    .slice(0, 10)
    .map(([server, tool]) => `mcp:${server}:${tool}`);
}

/** `mcp__server__tool` in Claude Code and Codex, `mcp_server_tool` in Gemini CLI. */
function mcpReadings(name: string): string[] {
  const [, separator, rest = ''] = /^mcp(__?)(.+)$/is.exec(name) ?? [];
  if (!separator) return [];
  const readings = splits(rest, separator === '__' ? /__/g : /_/g);
  if (readings.length > 0) return readings;
  // The colon keeps `mcp__docs` from covering a server called `docs.internal`.
  return rest.endsWith('*') ? [`mcp:${rest}`] : separator === '__' ? [`mcp:${rest}:`] : [];
}

/** The names that effects have, for a name that a user wrote. Only a deny or an ask extends to other clients' tools. */
export function aliasesOf(name: string, allows: boolean): string[] {
  if (rowsWith(WEB_SEARCH, name).length > 0) return ['web:search'];
  const mcp = mcpReadings(name);
  if (mcp.length > 0) return mcp;
  const [, tool = name, argument] = /^(\w+)(?::(.+)|\((.+)\))$/s.exec(name)?.filter(Boolean) ?? [];
  const withArgument = (each: string) => (argument === undefined ? each : `${each}:${argument}`);
  const rows = rowsWith(argument === undefined ? [...JUDGED_BY_EFFECTS, ...JUDGED_BY_NAME] : JUDGED_BY_NAME, tool);
  if (allows) return rows.length > 0 && argument !== undefined ? [withArgument(tool)] : [];
  if (rows.length > 0) return NARROWER.includes(tool) ? [] : [...new Set(rows.flat())].map(withArgument);
  return name.includes(':') && !/^mcp[:-]/i.test(name) ? [`mcp:${name}`] : [];
}

/** The names of a call that none of its effects has, so that a deny or an ask of the tool itself holds. */
export function impliedNames(tool: string): NameEffect[] {
  const [, server, member] = /^mcp:(.+?):(.+)$/s.exec(tool) ?? [];
  // The clients write a server such as `claude.ai Gmail` with underscores.
  const plain = `mcp:${server?.replace(/[^\w-]/g, '_')}:${member}`;
  const name = server ? plain !== tool && plain : isJudgedByEffects(tool) && tool;
  return name ? [{ permissionType: 'Function', resource: name, summary: 'calls_tool', implied: true }] : [];
}
