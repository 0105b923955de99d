import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { SandboxManager } from '@anthropic-ai/sandbox-runtime';
import { CLI_BUILT, spawnServe } from '../../test/support/cli.ts';
import { confinedShell } from '../../test/support/confined-shell.ts';
import { scratchFolder } from '../../test/support/gate.ts';
import { startRegistry } from '../../test/support/registry.ts';
import {
  homeFiles,
  inFolder,
  NODE_PROJECT,
  PYTHON_PROJECT,
  RUST_PROJECT,
  TOOLS_PATH,
} from '../../test/support/sample-projects.ts';
import { duration, times } from '../support/table.ts';
import { median, timed } from '../support/timing.ts';
import { largeRepositoryFiles } from '../support/workload.ts';

const BARE_BUBBLEWRAP = '--unshare-all --ro-bind / / --dev /dev --proc /proc'.split(' ');
/** A program that Assent does not know, so the sandbox is built in full. */
const NOTHING = './nothing';
const REST_MS = 400;

const TASKS = [
  { folder: 'node', install: 'npm install', line: 'npm test', name: 'npm test' },
  {
    folder: 'python',
    install: 'python3 -m venv --system-site-packages .venv && .venv/bin/pip install -r requirements.txt',
    line: '.venv/bin/python -m pytest',
    name: 'pytest',
  },
  { folder: 'rust', install: 'cargo build', before: 'cargo clean', line: 'cargo build', name: 'cargo build' },
];

/** The median time of each subject, in turns. A subject prepares untimed, and returns the work to time. */
async function inTurns(subjects, { warmUp, rounds }) {
  const samples = Object.fromEntries(Object.keys(subjects).map((name) => [name, []]));
  for (let round = 0; round < warmUp + rounds; round++)
    for (const [name, prepare] of Object.entries(subjects)) samples[name].push(await timed(await prepare()));
  return Object.fromEntries(Object.entries(samples).map(([name, taken]) => [name, median(taken.slice(warmUp))]));
}

async function openProject(gate, env, folder) {
  const cwd = join(env.HOME, folder);
  const run = (line) => promisify(execFile)('bash', ['-c', line], { cwd, env });
  await run(`ln -s /bin/true ${NOTHING} && git init -q && git add -A && git -c gc.auto=0 commit -qm Start`);
  await gate.addProject({ name: folder, root: cwd });
  const shell = await confinedShell(gate, { cwd, env });
  async function confined(line) {
    const allowed = await shell.allow(line);
    return () => run(allowed);
  }
  assert.equal((await (await confined('printenv ASSENT_CONFINED; ./nothing'))()).stdout, '1\n');
  return { cwd, env, run, confined };
}

async function measureStart({ cwd, env, run, confined }, where) {
  // sandbox-runtime protects the files beneath its own working folder.
  process.chdir(cwd);
  const filesystem = { denyRead: [], allowWrite: [cwd], denyWrite: [] };
  await SandboxManager.initialize({ filesystem, network: { allowedDomains: [], deniedDomains: [] } });
  const hooks = [];
  const { plain, inBare, bare, peer, assent } = await inTurns(
    {
      peer: () => async () => {
        await run(await SandboxManager.wrapWithSandbox(NOTHING));
        SandboxManager.cleanupAfterCommand();
      },
      plain: () => () => run(NOTHING),
      inBare: () => () => run(`bwrap ${BARE_BUBBLEWRAP.join(' ')} ${NOTHING}`),
      bare: () => () => promisify(execFile)('bwrap', [...BARE_BUBBLEWRAP, NOTHING], { cwd, env }),
      async assent() {
        let start;
        hooks.push(await timed(async () => (start = await confined(NOTHING))));
        return start;
      },
      // The gate's work after a command must not slow the peer.
      rest: () => () => sleep(REST_MS),
    },
    { warmUp: 3, rounds: 25 },
  );
  await SandboxManager.reset();
  process.chdir(import.meta.dirname);
  const [added, bareAdded, peerAdded] = [assent - plain, inBare - plain, peer - plain];
  return [
    {
      work: `Confined start adds, ${where}`,
      figure: `${duration(added)} (${times(added / bare)})`,
      peer: `a bare bubblewrap start ${duration(bare)}`,
      target: 'within 3×',
      isMet: added <= 3 * bare,
    },
    {
      work: 'The same, against what bare bubblewrap adds',
      figure: times(added / bareAdded),
      peer: duration(bareAdded),
    },
    {
      work: 'The same, against sandbox-runtime',
      figure: times(added / peerAdded),
      peer: `sandbox-runtime ${duration(peerAdded)}`,
      target: 'within 0.5×',
      isMet: added <= peerAdded / 2,
    },
    { work: 'The hook before it, with its checkpoint', figure: duration(median(hooks)) },
  ];
}

async function measureTask({ run, confined }, { install, before = 'true', line, name }) {
  await run(install);
  const { outside, inside } = await inTurns(
    {
      outside: () => run(before).then(() => () => run(line)),
      inside: () => run(before).then(() => confined(line)),
    },
    { warmUp: 2, rounds: 41 },
  );
  return {
    work: `Confined \`${name}\``,
    figure: `${duration(inside)} (${times(inside / outside)})`,
    peer: `unconfined ${duration(outside)}`,
    target: 'within 1.1×',
    isMet: inside <= 1.1 * outside,
  };
}

export async function measure(t) {
  const { url } = await startRegistry(t);
  const projects = {
    small: NODE_PROJECT,
    large: largeRepositoryFiles(),
    node: NODE_PROJECT,
    python: PYTHON_PROJECT,
    rust: RUST_PROJECT,
  };
  const files = Object.entries(projects).map(([folder, each]) => inFolder(folder, each));
  const env = { HOME: scratchFolder(Object.assign(homeFiles(url), ...files)), PATH: TOOLS_PATH };
  const gate = await spawnServe(t, { env: { ...env, ASSENT_HOME: join(env.HOME, '.assent') }, cli: CLI_BUILT });

  const lines = [
    ...(await measureStart(await openProject(gate, env, 'small'), 'small repository')),
    ...(await measureStart(await openProject(gate, env, 'large'), '40,000 files')),
  ];
  for (const task of TASKS) lines.push(await measureTask(await openProject(gate, env, task.folder), task));
  return lines;
}
