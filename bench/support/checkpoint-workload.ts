import { execFile } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { agentSessionId } from '../../src/main/identity/agent-session.ts';
import { sh } from '../../test/support/checkpoints.ts';
import { scratchFolder, until } from '../../test/support/gate.ts';
import { connect } from './sockets.ts';
import { duration, number, times } from './table.ts';
import { median, timed } from './timing.ts';
import { serveShop } from './workload.ts';

const HOOK = '/api/hooks/claude-code';
const FILES_PER_FOLDER = 10;
const CHANGED_PER_ROUND = 3;

/** A packed repository with a clean, refreshed index, so that `git status` is at its fastest. */
function largeRepository(t, count) {
  const root = scratchFolder();
  t.after(() => rmSync(root, { recursive: true }));
  const folders = count / FILES_PER_FOLDER;
  const nameOf = (index) => `packages/package-${(index % folders) % 80}/src/area-${index % folders}/module-${index}.ts`;
  const files = Array.from({ length: count }, (_, index) => {
    const text = `export const value = ${index};\n`.repeat(20);
    return `M 644 inline ${nameOf(index)}\ndata ${text.length}\n${text}`;
  });
  sh(root, 'git init -qb main');
  writeFileSync(
    join(root, '.git/import'),
    `commit refs/heads/main\ncommitter Test <test@example.com> 0 +0000\ndata 0\n${files.join('')}`,
  );
  sh(root, 'git fast-import --quiet < .git/import; rm .git/import; git reset -q --hard; sleep 1; git status');
  return { root, pathOf: (index) => join(root, nameOf(index)) };
}

/** The built gate with a project of `count` files, and two sessions that call it through the hook's route. */
export async function checkpointWorkload(t, count) {
  const { root, pathOf } = largeRepository(t, count);
  const gate = await serveShop(t);
  await gate.addProject({ name: 'large', root, level: 'run' });
  const agent = await gate.addAgent();
  let calls = 0;

  /** Each call returns the time until its allow, and then reports its end as a client would. */
  function session(session_id) {
    const send = connect(t, gate.socket, agent.key);
    const checkpoints = async () =>
      (await gate.board('GET', `/api/agent-sessions/${agentSessionId(agent.id, session_id)}/checkpoints`)).calls;
    async function call(tool_name, tool_input) {
      const input = { session_id, tool_use_id: `call-${calls++}`, cwd: root, tool_name, tool_input };
      const hook = (hook_event_name) => send(HOOK, JSON.stringify({ ...input, hook_event_name }));
      let reply;
      const ms = await timed(async () => (reply = await hook('PreToolUse')));
      if (!reply.includes('"allow"')) throw new Error(`A call was not allowed: ${reply}`);
      if (tool_name === 'Read') return ms;
      await hook('PostToolUse');
      await until(
        async () => (await checkpoints()).slice(-1).some((last) => last.endedAt ?? last.noCheckpoint),
        'the end',
        600_000,
      );
      return ms;
    }
    return {
      checkpoints,
      command: () => call('Bash', { command: 'npm test' }),
      edit: (round) => call('Write', { file_path: pathOf(round), content: '' }),
      read: (round) => call('Read', { file_path: pathOf(round) }),
    };
  }
  return { root, pathOf, session };
}

/** A whole command's check with its checkpoint, against `git status`. They take turns. */
export async function measureFullCheckpoint({ root, pathOf, session }, count, rounds) {
  const own = session('commands');
  const first = await timed(async () => {
    // A first checkpoint that is too slow for its call goes on, and a later call waits for it.
    do await own.command();
    while ((await own.checkpoints()).at(-1).noCheckpoint === 'slow');
  });
  const [ours, git] = [[], []];
  const env = { PATH: process.env.PATH, GIT_OPTIONAL_LOCKS: '0' };
  for (let round = 0; round < rounds; round++) {
    for (let each = 0; each < CHANGED_PER_ROUND; each++) writeFileSync(pathOf(round * 7 + each), `changed ${round}\n`);
    git.push(await timed(() => promisify(execFile)('git', ['status'], { cwd: root, env })));
    ours.push(await own.command());
  }
  if ((await own.checkpoints()).slice(-rounds).some(({ endedAt }) => !endedAt))
    throw new Error('A call had no checkpoint.');
  const ratio = median(ours) / median(git);
  return [
    {
      work: `A command's check with its checkpoint, ${number(count)} files`,
      figure: `${duration(median(ours))} (${times(ratio)})`,
      peer: `git status ${duration(median(git))}`,
      target: 'within 1.5×',
      isMet: ratio <= 1.5,
    },
    { work: "The same, for the project's first checkpoint", figure: duration(first) },
  ];
}
