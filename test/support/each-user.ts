// Runs a test file as root and as an ordinary user, each time in a network of its own that has only loopback.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { finished } from './confined.ts';

const NOBODY = '65534';
const isRoot = process.getuid() === 0;
const OFFLINE = [
  'unshare',
  isRoot ? '-n' : '-rn',
  'sh',
  '-c',
  'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"',
  'sh',
];

function ordinaryUser(file) {
  const [program, ...args] = ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];
  const canRead = isRoot && spawnSync(program, [...args, process.execPath, '--check', file]).status === 0;
  // A checkout that only its owner can read is still that user's, but without root's id or powers.
  return canRead ? [program, ...args] : ['unshare', `--map-user=${NOBODY}`, `--map-group=${NOBODY}`];
}

const USERS = { root: () => [], 'an ordinary user': ordinaryUser };

export function asEachUser(file, defineTests, users = Object.keys(USERS)) {
  if ('ASSENT_TEST_USER' in process.env) return defineTests();
  for (const user of users) {
    test(`as ${user}`, async (t) => {
      const env = { PATH: process.env.PATH, ASSENT_TEST_USER: user };
      const { code, output } = await finished(
        [...OFFLINE, ...USERS[user](file), process.execPath, '--test-reporter=spec', file],
        { env, cwd: '/' },
      );
      assert.equal(code, 0, output);
      for (const [, name] of output.matchAll(/✔ (.*) \(/g)) t.diagnostic(name);
    });
  }
}
