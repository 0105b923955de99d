// Writes test/fixtures/formats/<version>.db for each format that has none. With --all it writes every one anew, which
// is right only while no format has been released.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { hashOf } from '../src/main/identity/keys.ts';
import { MIGRATIONS } from '../src/main/store/migrations/index.ts';

const FOLDER = join(import.meta.dirname, '../test/fixtures/formats');
const AT = '2026-01-02T03:04:05.000Z';
const key = (id, owner) => ({
  id,
  hash: hashOf(`${id}-key`),
  hint: '-key',
  expires_at: null,
  revoked_at: null,
  ...owner,
});

/** What must mean something for the gate to run on the rows. Any other table or column is filled by its type. */
const ROWS = {
  settings: [{ name: 'timeoutSeconds', value: '90' }],
  users: [{ name: 'Owner' }],
  agents: [{ name: 'Builder', is_curator: 0, client: 'claude-code' }],
  keys: [key('board', { agent_id: null }), key('agent', { user_id: null })],
  projects: [{ name: 'shop', root: '/home/dev/shop', level: 'edit' }],
  rules: [
    {
      permission_type: 'CommandLine',
      resource_prefix: 'dotnet',
      result: 'Allowed',
      exact: 0,
      access: null,
      folder: null,
      expires_at: null,
    },
  ],
  policies: [{ policy: '{"packs":["project-files"],"extras":{},"script":""}' }],
  tool_permissions: [{ owner_id: 'agents-1', template: null, permissions: '{"network:post":"denied"}' }],
  audit: [
    {
      company_id: 'companies-1',
      kind: 'decision',
      caller_id: 'agents-1',
      project_id: 'projects-1',
      permission_type: 'CommandLine',
      result: 'Allowed',
      reason: 'rule',
      resource: 'dotnet build',
      rest: '{"callerName":"Builder","explanation":"Allowed."}',
    },
  ],
  // Far from the log's own rows, so that no search reads these bytes as its index.
  audit_segments: [{ number: 1000 }],
  tasks: [{ parent_id: null, status: 'open', folders: '[]', hosts: '[]', tools: '[]' }],
  grants: [{ permission: 'audit:read', task_id: null }],
  runs: [{ project_id: null, trust_preset: 'standard', scope: '{"kind":"standard"}', workspace: '[]', outcome: null }],
  private_resources: [{ permission_type: 'FileAccess', resource_prefix: '/home/dev/diary' }],
};

function fill(db, table, given) {
  const references = db.pragma(`foreign_key_list("${table}")`);
  function sample({ name, type }) {
    const parent = references.find(({ from }) => from === name);
    if (parent) return db.prepare(`SELECT * FROM "${parent.table}"`).pluck().get() ?? null;
    if (/(_at|At)$/.test(name) && type !== 'INTEGER') return AT;
    return { INTEGER: 1, BLOB: Buffer.alloc(32, 1) }[type] ?? (name === 'id' ? `${table}-1` : name);
  }
  const columns = db.pragma(`table_info("${table}")`).filter(({ name, dflt_value }) => name in given || !dflt_value);
  db.prepare(
    `INSERT INTO "${table}" (${columns.map(({ name }) => `"${name}"`)}) VALUES (${columns.map(() => '?')})`,
  ).run(columns.map((column) => (column.name in given ? given[column.name] : sample(column))));
}

/** Each table gets its rows in the format that brings it, and later migrations carry them along as they would a user's. */
function writeFixture(file, version) {
  const db = new Database(':memory:');
  db.pragma('page_size = 1024');
  for (const migration of MIGRATIONS.slice(0, version)) {
    db.exec(migration);
    for (const table of db
      .prepare(`SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid`)
      .pluck()
      .all()) {
      if (!db.prepare(`SELECT 1 FROM "${table}"`).get()) for (const row of ROWS[table] ?? [{}]) fill(db, table, row);
    }
  }
  db.pragma(`user_version = ${version}`);
  rmSync(file, { force: true });
  db.prepare('VACUUM INTO ?').run(file);
  db.close();
  console.log(`Wrote ${file}`);
}

mkdirSync(FOLDER, { recursive: true });
for (let version = 1; version <= MIGRATIONS.length; version++) {
  const file = join(FOLDER, `${version}.db`);
  if (process.argv.includes('--all') || !existsSync(file)) writeFixture(file, version);
}
