import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { lstatSync, readFileSync, readdirSync, readlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Checkpoints } from '../../src/main/checkpoints/checkpoints.ts';
import { DEFAULT_SETTINGS } from '../../src/shared/settings.ts';
import { openStore } from '../../src/main/store/database.ts';
import { scratchFolder } from './gate.ts';

const GIT_ENVIRONMENT = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_PARAMETERS: "'core.fsync=none'",
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** Runs a script that stops at its first failure, with none of this machine's git settings. */
export const sh = (cwd, script) =>
  execFileSync('bash', ['--norc', '-ec', script], {
    cwd,
    env: GIT_ENVIRONMENT,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();

/** A repository with the files in one commit. */
export function repository(files = { 'src/app.js': 'one\n', 'README.md': 'Shop\n' }) {
  const root = scratchFolder(files);
  sh(root, 'git init -qb main; git add -A; git commit -qm first');
  return root;
}

/** Every path's kind, mode and content. Names are read as bytes. */
export function contentsOf(root, skips = /^$/, below = '') {
  const contents = {};
  for (const name of readdirSync(Buffer.from(root + below, 'latin1'), 'latin1').sort()) {
    const key = `${below}/${name}`;
    if (skips.test(key)) continue;
    const path = Buffer.from(root + key, 'latin1');
    const stats = lstatSync(path);
    const content = stats.isFile() ? hash('sha1', readFileSync(path)) : '';
    contents[key] = stats.isSymbolicLink()
      ? `-> ${readlinkSync(path, 'latin1')}`
      : `${stats.mode.toString(8)} ${content}`;
    if (stats.isDirectory()) Object.assign(contents, contentsOf(root, skips, key));
  }
  return contents;
}

/** An undo leaves git's new objects, and an index whose only change is in its file times. */
export const GIT_CACHES = /\/\.git\/(.*\/)?(objects|index)$/;

/** Checkpoints on a real database, with a clock that a test can move on. */
export function openCheckpoints(t, { folder = scratchFolder(), home = '/home/dev', ...limits } = {}) {
  const store = openStore(join(folder, 'assent.db'));
  let [time, calls] = [Date.now(), 0];
  const now = () => ++time;
  const checkpoints = new Checkpoints({ folder, home, store, now, limits: () => ({ ...DEFAULT_SETTINGS, ...limits }) });
  const close = () => checkpoints.close().then(() => store.close());
  t.after(close);

  /** Begins a call, and returns its id and a function that ends it. */
  async function begin(root, { session = 'A', files, writes, ...rest } = {}) {
    const absolute = (paths) => paths?.map((path) => join(root, path));
    const checkpoint = await checkpoints.take(root, absolute(files));
    assert.ok(checkpoint.ok, checkpoint.message ?? checkpoint.reason);
    const key = { session, callId: `call-${++calls}` };
    const id = checkpoints.begin([checkpoint], { ...key, writes: absolute(writes), ...rest });
    return { id, checkpoint, end: () => checkpoints.end(key) };
  }

  /** A whole call, whose work is a shell script or a function. */
  async function call(root, work, options) {
    const { id, end } = await begin(root, options);
    if (typeof work === 'string') sh(root, work);
    else work();
    await end();
    return id;
  }
  return { checkpoints, folder, begin, call, close, wait: (ms) => (time += ms) };
}

/** `{ 'relative/path': conflict or change }` */
export const summary = (root, files) =>
  Object.fromEntries(files.map(({ path, change, conflict }) => [relative(root, path), conflict ?? change]));
