import type { AgentActor } from '../../shared/access.ts';
import { denial } from '../../shared/decision.ts';
import { msg, type Message } from '../../shared/messages/index.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { Recorder } from '../audit/recorder.ts';
import type { Situation } from '../chain/situation.ts';
import { reidentify } from '../identity/identify.ts';
import { authorityOf, type Destination } from '../sandbox/network/judge.ts';
import { ownRegistries } from '../sandbox/network/registries.ts';
import type { Store } from '../store/database.ts';
import type { Pipeline } from './pipeline.ts';
import type { ConnectionJudges } from './release.ts';

interface Parts {
  store: Store;
  now: () => number;
  recorder: Recorder;
  pipeline: Pick<Pipeline, 'check' | 'evaluate'>;
  /** The person's home folder and variables, which may name their package registries. */
  home: string;
  environment: NodeJS.ProcessEnv;
}

const portsNamedIn = ({ own, rules, remembered }: Situation) => [
  ...own.ports,
  ...[...rules.all, ...remembered].flatMap(({ pattern }) => ('host' in pattern && pattern.port) || []),
];

export function connectionJudges({ store, now, recorder, pipeline, home, environment }: Parts): ConnectionJudges {
  return ({ actor, machine }, { attempts, cwd, tool, sessionId, callId, subagent }, situation) => {
    let registries: Set<string> | undefined;

    function requestFor(destination: Destination): GateRequest {
      const resource = authorityOf(destination);
      const tunnel = { toOwnRegistry: (registries ??= ownRegistries(home, environment)).has(resource) };
      return {
        ...{ cwd, tool, sessionId, callId, subagent },
        attempts: [{ permissionType: 'NetworkAccess', resource, access: 'write', tunnel }],
        runningCommand: attempts.find(({ permissionType }) => permissionType === 'CommandLine')?.resource,
        resolvedName: destination.name,
      };
    }

    function record(destination: Destination, reason: 'self_protection' | 'unauthenticated', why: Message) {
      const decision = denial(reason === 'unauthenticated' ? 'identify' : 'chain', reason, why);
      return recorder.decision(actor, requestFor(destination), decision, { projectId: situation.project?.id });
    }

    // A background process can outlive the key or the run that started it.
    const currentActor = (): AgentActor | undefined => reidentify(store, actor, now());

    return {
      async evaluate(destination) {
        const current = currentActor();
        return current
          ? (await pipeline.evaluate({ actor: current, machine }, requestFor(destination))).result
          : 'Denied';
      },
      async check(destination, signal) {
        const current = currentActor();
        return current
          ? pipeline.check({ actor: current, machine, signal }, requestFor(destination))
          : record(destination, 'unauthenticated', msg('connection.credentialEnded'));
      },
      refuse: (destination, why) => record(destination, 'self_protection', why),
      namedPorts: () => portsNamedIn(situation),
    };
  };
}
