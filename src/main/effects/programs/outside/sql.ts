import { setOf } from '../../actions/vocabulary.ts';
// Accepts only SQL that reads the same in PostgreSQL, MySQL and SQLite. Anything else counts as a change.

export type StatementKind = 'reads' | 'shows_secrets' | 'destroys' | 'changes';

/** Comments, escapes and quotes that the dialects end in different places, and the mysql client's own commands. */
const DIALECT_SYNTAX = /[\\$#[]|--|\/\*|^[ \t]*(system|pager|tee)\s/im;
/** SQLite's shell has tables that read any file. */
const FILE_TABLE = /fsdir|zipfile/i;
const QUOTED = /'[^']*'|"[^"]*"|`[^`]*`/g;
const READING_START = /^(select|with|show|explain|table|values|describe|desc)\b/;
const CHANGING_WORD =
  /\b(insert|update|delete|replace\s+into|merge|into|create|drop|alter|truncate|grant|call|execute|lock|share|set|pragma)\b|:=/;
const DESTROYING_WORD = /\b(drop|truncate|delete)\b/i;
const SECRET_WORD =
  /passw|secret|token|api_?key|credential|pg_(shadow|authid|user_mapping|subscription|settings)|conninfo|authentication_string|mysql\W+(user|global_priv)/i;

/** The words that may stand before a bracket: keywords, types, and functions that have no side effect. */
const BEFORE_BRACKET = setOf(`select from join where and or not in exists as on using over filter by any all values
  union having when then else distinct between like is explain numeric decimal varchar char count sum avg min max coalesce
  nullif greatest least abs round floor ceil length lower upper trim substr substring left right concat cast now date
  datetime date_trunc date_part extract to_char strftime age version database current_database string_agg array_agg
  group_concat json_agg jsonb_pretty json_extract row_number rank pg_size_pretty pg_database_size pg_relation_size
  pg_total_relation_size`);

function onlyReads(statement: string): boolean {
  const calls = [...statement.matchAll(/([^\s(),=<>+*/|-]+)\s*\(/g)].map(([, name = '']) => name);
  return (
    READING_START.test(statement) && !CHANGING_WORD.test(statement) && calls.every((name) => BEFORE_BRACKET.has(name))
  );
}

export function sqlKind(sql: string): StatementKind {
  const bare = sql.replace(QUOTED, ' quoted ').toLowerCase();
  const isPlain = !DIALECT_SYNTAX.test(sql) && !/['"`]/.test(bare);
  if (DESTROYING_WORD.test(isPlain ? bare : sql)) return 'destroys';
  const statements = bare.split(';').flatMap((each) => each.trim() || []);
  if (!isPlain || FILE_TABLE.test(sql) || statements.length === 0 || !statements.every(onlyReads)) return 'changes';
  return SECRET_WORD.test(sql) ? 'shows_secrets' : 'reads';
}
