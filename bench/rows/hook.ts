import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findCurl } from '../../src/main/clients/connection/hook-script.ts';
import { payload } from '../../test/support/hook-payloads.ts';
import { startEcho } from '../support/sockets.ts';
import { duration, times } from '../support/table.ts';
import { interleaved } from '../support/timing.ts';
import { commandLine, serveShop } from '../support/workload.ts';

const SAFETY_NET = join(import.meta.dirname, '../peers/node_modules/cc-safety-net/dist/bin/cc-safety-net.js');
const TURNS = { warmUp: 5, rounds: 60 };

/** Connects Claude Code in the scratch home, and reads the command back from its settings. */
async function installedCommand({ board, env }) {
  const configFolder = join(env.HOME, '.claude');
  const { settingsFile } = await board('POST', '/api/clients/claude-code/connect', { configFolder });
  return JSON.parse(readFileSync(settingsFile, 'utf8')).hooks.PreToolUse[0].hooks[0].command;
}

export async function measure(t) {
  const gate = await serveShop(t);
  const { env, root: cwd } = gate;
  const captured = payload('claude.PreToolUse.shell.json');
  const runner =
    (program, ...args) =>
    (round, command = commandLine(round)) => {
      const input = JSON.stringify({ ...captured, cwd, tool_use_id: `call_${round}`, tool_input: { command } });
      const { status, stdout, stderr } = spawnSync(program, args, {
        env,
        cwd,
        input,
        encoding: 'utf8',
        timeout: 30_000,
      });
      assert.equal(status, 0, stderr);
      return stdout;
    };
  const curlArgs = ['-q', '--silent', '--unix-socket', await startEcho(t), '--data-binary', '@-', 'http://localhost/'];
  const curl = runner(findCurl({ home: env.HOME, env }), ...curlArgs);
  const hook = runner('/bin/sh', '-c', await installedCommand(gate));
  const safetyNet = runner(process.execPath, SAFETY_NET, 'hook', '--coding-cli');

  for (const each of [hook, safetyNet]) assert.match(each(-1, 'git push --force origin main'), /"deny"/);
  const taken = await interleaved(
    {
      safetyNet: (round) => assert.doesNotMatch(safetyNet(round), /"deny"/),
      // Whatever follows the long process finds cold caches, so that one is not counted.
      settle: curl,
      curl,
      hook: (round) => assert.match(hook(round), /"allow"/),
    },
    TURNS,
  );
  return [
    {
      work: 'The whole hook process, median',
      figure: `${duration(taken.hook)} (${times(taken.hook / taken.curl)})`,
      peer: `curl ${duration(taken.curl)}`,
      target: 'within 1.5×',
      isMet: taken.hook <= 1.5 * taken.curl,
    },
    {
      work: 'The same, against a published hook',
      figure: `${times(taken.safetyNet / taken.hook)} faster`,
      peer: `cc-safety-net ${duration(taken.safetyNet)}`,
    },
  ];
}
