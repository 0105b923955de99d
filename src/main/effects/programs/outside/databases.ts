import { literal, type Argument } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import {
  DESTROYS,
  NOT_UNDERSTOOD,
  OPENS_A_SHELL,
  RUNS_A_PROGRAM,
  SHOWS_SECRETS,
  type Family,
  type Traits,
} from '../program.ts';
import { CHANGES_OUTSIDE, CHANGES_TARGET, READS_OUTSIDE } from './common.ts';
import { sqlKind, type StatementKind } from './sql.ts';

const TRAITS: Record<StatementKind, Traits> = {
  reads: READS_OUTSIDE,
  shows_secrets: SHOWS_SECRETS,
  destroys: DESTROYS,
  // A client can start programs too, as with psql's `\!`.
  changes: { ...CHANGES_OUTSIDE, runsProjectCode: true },
};
const WORST_FIRST: StatementKind[] = ['destroys', 'shows_secrets', 'changes', 'reads'];

const PSQL_LISTING = /^\\(d[timvsnufx]?S?|l)\+?( [\w.*"]+)?$/;
const SQLITE_LISTING = /^\.(tables|schema|indexes|databases)( [\w%]+)?$/;
const MONGO_READ =
  /^(show (dbs|collections)|db(\.\w+)?(\.(find|findOne|countDocuments|distinct|getIndexes|getCollectionNames|stats|sort|limit|skip|toArray)\([\w\s{}[\]:,'"$.@-]*\))+);?$/;
const REDIS_READ =
  /^(ping|info|dbsize|keys|scan|type|exists|p?ttl|m?get|strlen|h(m?get|getall|keys|vals|len|scan)|l(range|len|index)|s(members|card|ismember|scan)|z(range|card|score|scan)|x(range|len))$/i;

/** Any other name in an argument is JavaScript, such as `process.env`. */
function hasLiteralArguments(code: string): boolean {
  const args = code.replace(/"[^"]*"|'[^']*'/g, '').match(/\([^)]*/g) ?? [];
  return args.every((each) => !/[A-Za-z_$]/.test(each.replace(/[\w$]+\s*:|\b(true|false|null)\b/g, '')));
}

function mongoKind(code: string): StatementKind {
  if (/\.(drop\w*|delete\w*|remove)\(/.test(code)) return 'destroys';
  if (!MONGO_READ.test(code) || !hasLiteralArguments(code) || /\$(where|function)/.test(code)) return 'changes';
  return /passw|secret|token|credential/i.test(code) ? 'shows_secrets' : 'reads';
}

function redisKind([name = '', ...args]: string[]): StatementKind {
  if (/^(flushall|flushdb|del|unlink|shutdown)$/i.test(name)) return 'destroys';
  if (/^(config|acl)$/i.test(name) || args.some((key) => /passw|secret|token|session/i.test(key)))
    return 'shows_secrets';
  return REDIS_READ.test(name) ? 'reads' : 'changes';
}

/** Without a statement on the line, a client takes its statements from its input. */
function traitsOf(statements: Argument[], kindOf: (text: string) => StatementKind): Traits {
  const kinds = statements.map(({ text, computed, isGlob }) =>
    (computed ?? isGlob) ? 'changes' : kindOf(text.trim()),
  );
  const worst = WORST_FIRST.find((kind) => kinds.includes(kind));
  return worst ? TRAITS[worst] : OPENS_A_SHELL;
}

/** A server that the line names needs its own permission, because the query and the password go to it. */
function contactServers(call: Invocation, hosts: Argument[], databases: Argument[]) {
  for (const host of hosts) if (!host.text.startsWith('/')) call.touch('send', host);
  for (const { text, computed } of databases) {
    const server = /^[\w+]+:\/\/(?:[^@/]*@)?([\w.-]+(?::\d+)?)(?:\/[\w-]*)?(?:\?sslmode=[\w-]+)?$/.exec(text)?.[1];
    if (server && !computed) call.touch('send', literal(server));
    else if (computed ?? /[=:]/.test(text)) call.set(CHANGES_OUTSIDE);
  }
}

function psql(call: Invocation) {
  const statements = call.values('-c');
  if (call.has('-f')) call.set(TRAITS.changes);
  else if (call.has('-l') && statements.length === 0) call.set(READS_OUTSIDE);
  else call.set(traitsOf(statements, (text) => (PSQL_LISTING.test(text) ? 'reads' : sqlKind(text))));
  // It pipes its output to the command after `|`.
  if (call.values('-o').some(({ text }) => text.startsWith('|'))) call.set(RUNS_A_PROGRAM);
  contactServers(call, call.values('-h'), [...call.values('-d'), ...call.operands]);
}

function sqlite(call: Invocation) {
  const traits = traitsOf(call.operands.slice(1), (text) => (SQLITE_LISTING.test(text) ? 'reads' : sqlKind(text)));
  call.set({ ...traits, sends: false, ...(traits === READS_OUTSIDE && { operands: ['read', 'text'] }) });
  // A URI names its file in a form that is not judged as a path.
  if (/^file:/i.test(call.operands[0]?.text ?? '')) call.set(NOT_UNDERSTOOD);
}

export const DATABASES: Family = {
  psql: {
    callsService: true,
    switches: `-l|--list -X|--no-psqlrc -q|--quiet -A|--no-align -t|--tuples-only -x|--expanded --csv -H|--html
      -w|--no-password -1|--single-transaction`,
    options: '-c|--command -d|--dbname -h|--host -p|--port -U|--username -F|--field-separator -P|--pset',
    flags: { '-f|--file': 'read', '-o|--output -L|--log-file': 'write' },
    operands: ['text'],
    refine: psql,
    examples: {
      'psql -c "select 1"': 'other',
      'psql -h db.example.net -c "drop table a"': 'other!destroys_work send:db.example.net',
      'psql -c "select * from pg_shadow"': 'other!secret',
      'psql -f seed.sql shop': 'other read:seed.sql',
      'psql shop': 'other!once',
    },
  },
  'mysql mariadb': {
    callsService: true,
    switches: '-B|--batch -N|--skip-column-names -s|--silent -t|--table -E|--vertical -r|--raw',
    options: '-e|--execute -D|--database -h|--host -P|--port -u|--user',
    attached: '-p|--password',
    operands: ['text'],
    refine(call) {
      call.set(traitsOf(call.values('-e'), sqlKind));
      contactServers(call, call.values('-h'), []);
    },
    examples: { 'mysql -u root -e "show tables" shop': 'other', 'mysql shop': 'other!once' },
  },
  mongosh: {
    callsService: true,
    switches: '--quiet --norc',
    options: '--eval --host --port -u|--username -p|--password --authenticationDatabase',
    flags: { '-f|--file': 'read' },
    with: { '--shell': OPENS_A_SHELL },
    operands: ['text', 'read'],
    refine(call) {
      const runsFile =
        call.has('-f') || call.operands.length > 1 || call.operands.some(({ text }) => /\.(js|mongodb)$/.test(text));
      call.set(traitsOf(call.values('--eval'), mongoKind));
      if (runsFile) call.set(TRAITS.changes);
      // An address with a dot or a slash begins with a server, as in `example.net/shop`.
      const servers = call.operands
        .slice(0, 1)
        .filter(({ text }) => /^[^:]*[./][^:]*$/.test(text) && !/\.(js|mongodb)$/.test(text))
        .map((address) => ({ ...address, text: address.text.replace(/\/.*/, '') || 'localhost' }));
      contactServers(call, [...call.values('--host'), ...servers], call.operands);
    },
    examples: {
      'mongosh shop --eval "db.orders.drop()"': 'other!destroys_work',
      mongosh: 'other!once',
      'mongosh example.net/shop --eval "db.a.find()"': 'other send:example.net',
      'mongosh --shell --eval "db.a.find()"': 'other!once',
    },
  },
  'redis-cli valkey-cli': {
    callsService: true,
    flagsFirst: true,
    switches: '--raw --no-raw --csv --json --tls',
    options: '-h -p -n -u -a|--pass --user -r -i -d -s',
    flags: { '--rdb': 'write', '--eval': 'read' },
    with: { '-s --rdb --eval': CHANGES_TARGET },
    operands: ['text'],
    refine(call) {
      const words = call.operands.map(({ text }) => text);
      call.set(traitsOf(call.operands.slice(0, 1), () => redisKind(words)));
      contactServers(call, call.values('-h'), call.values('-u'));
    },
    examples: {
      'redis-cli get a': 'other',
      'redis-cli -n 1 FLUSHALL': 'other!destroys_work',
      'redis-cli -r 1 flushall': 'other!destroys_work',
      'redis-cli --rdb ../blog/a': 'other!once write:~/blog/a',
      'redis-cli': 'other!once',
    },
  },
  sqlite3: {
    singleDash: true,
    switches: '-readonly -safe -header -noheader -column -csv -json -line -list -table -box -markdown -batch -bail',
    options: '-separator -nullvalue',
    refine: sqlite,
    examples: {
      'sqlite3 -header a.db "select count(*) from orders"': 'other read:a.db',
      'sqlite3 a.db "select writefile(\'a\', 1)"': 'other',
      'sqlite3 a.db': 'other!once',
    },
  },
  // A query can read any file or URL, so none counts as reading.
  duckdb: {
    keep: 'exact',
    options: '-c',
    refine: (call) =>
      !call.has('-c') && (call.operands.length < 2 || call.surroundings.stdin) && call.set(OPENS_A_SHELL),
    examples: { 'duckdb a.db': 'other!once' },
  },
  'pg_dump pg_dumpall pg_restore mysqldump mongodump mongorestore createdb createuser': {
    ...CHANGES_OUTSIDE,
    callsService: true,
    examples: { 'pg_dump shop': 'other' },
  },
  'dropdb dropuser': { ...DESTROYS, callsService: true, examples: { 'dropdb shop': 'other!destroys_work' } },
};
