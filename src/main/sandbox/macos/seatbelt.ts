import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { parse } from 'unbash';
import { LocalizedError } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { Layout } from '../layout.ts';
import type { LoopbackAccess } from '../network/command-connections.ts';
import { fileRules } from './file-rules.ts';

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

export interface SeatbeltInput {
  layout: Layout;
  /** The project's folders. */
  roots: readonly string[];
  /** Left out, the command has no network. */
  network?: { proxyPorts: readonly number[]; loopback: LoopbackAccess };
}

/** The library gives a whole shell line, with proxy variables of its own. Only the profile in it is used. */
function profileIn(line: string): string {
  const command = parse(line).commands[0]?.command;
  const words =
    command?.type === 'Command' ? command.suffix.map((word) => (word.type === 'Word' ? word.value : '')) : [];
  const [program, flag, profile] = words.slice(words.indexOf(SANDBOX_EXEC));
  if (program !== SANDBOX_EXEC || flag !== '-p' || !profile) throw new LocalizedError(msg('sandbox.noMacProfile'));
  return profile;
}

/** The profile for `sandbox-exec`, in which the last rule that matches decides. */
export function seatbeltProfile({ layout, roots, network }: SeatbeltInput): string {
  const { readConfig, writeConfig, writable } = fileRules(layout, roots);
  const line = wrapCommandWithSandboxMacOS({
    command: 'assent',
    binShell: '/bin/sh',
    readConfig,
    writeConfig,
    needsNetworkRestriction: true,
    allowLocalBinding: network?.loopback.isOpen,
    allowLocalPorts: network && [...network.proxyPorts, ...network.loopback.openPorts],
    // Not in the shared temporary folders, where the SSH agent and tmux keep their sockets.
    allowUnixSockets: writable.filter(
      (path) => !/^\/private\/(tmp|var\/tmp|var\/folders\/[^/]+\/[^/]+\/\w)$/.test(path),
    ),
  });
  // The library opens all of loopback or single ports, and cannot leave out Assent's own.
  const closed = network?.loopback.closedPorts ?? [];
  return [profileIn(line), ...closed.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`)].join(
    '\n',
  );
}
