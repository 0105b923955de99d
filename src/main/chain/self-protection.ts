import ipaddr from 'ipaddr.js';
import { programName } from '../../shared/commands.ts';
import type { Opinion } from '../../shared/decision.ts';
import type { Effect, RunEffect } from '../../shared/effect.ts';
import { msg, type Message, labelled } from '../../shared/messages/index.ts';
import { isWindowsPath, mayBeWithin, mayBeWithinEach } from '../../shared/paths.ts';
import { reaches } from './matching.ts';
import type { OwnPlaces } from './situation.ts';

const HARMLESS_SUBCOMMANDS = ['check', 'help'];
const KILLERS = ['pkill', 'killall', 'taskkill'];
const OWN_PIPE = /^\/\/[^/]*\/?pipe\/assent-/i;

export function isThisMachine(host: string): boolean {
  if (ipaddr.isValid(host)) return ['loopback', 'unspecified'].includes(ipaddr.process(host).range());
  return host === 'localhost' || host.endsWith('.localhost');
}

function administers({ loose, words }: RunEffect): boolean {
  const program = programName(loose.program);
  if (KILLERS.includes(program)) return loose.operands.some((operand) => /assent/i.test(operand));
  const script = ['node', 'bun', 'deno', 'tsx'].includes(program) ? programName(loose.operands[0] ?? '') : program;
  if (!/^assent(@.*|\.[cm]?[jt]s|.*\.appimage)?$/.test(script)) return script === 'assent-desktop';
  const [subcommand] = loose.operands.slice(script === program ? 0 : 1);
  return subcommand === undefined
    ? !words.some((word) => /^(-h|-V|--help|--version)$/.test(word))
    : !HARMLESS_SUBCOMMANDS.includes(subcommand);
}

function threat(effect: Effect, { dataFolder, programFolders, ports, hosts }: OwnPlaces): Message | undefined {
  switch (effect.permissionType) {
    case 'FileAccess': {
      const { resource, named } = effect;
      const isResourceIn = mayBeWithinEach(resource);
      const touches = (folder: string) =>
        isResourceIn(folder) || (named !== resource && mayBeWithin(named, folder)) || reaches(effect, folder);
      if (touches(dataFolder) || (isWindowsPath(resource) && OWN_PIPE.test(resource))) return msg('decision.ownData');
      return effect.access === 'write' && programFolders.some(touches) ? msg('decision.ownProgram') : undefined;
    }
    case 'NetworkAccess': {
      const isOwnHost = isThisMachine(effect.host) || hosts.includes(effect.host);
      return isOwnHost && ports.includes(effect.port ?? -1) ? msg('decision.ownPort') : undefined;
    }
    case 'CommandLine':
      return administers(effect) ? msg('decision.ownCommands') : undefined;
    default:
      return undefined;
  }
}

export function selfProtectionOpinion(effect: Effect, own: OwnPlaces): Opinion | undefined {
  const label = threat(effect, own);
  return label === undefined ? undefined : { source: 'self_protection', result: 'Denied', ...labelled(label) };
}
