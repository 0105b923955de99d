import { API } from '../../../shared/api/index.ts';
import { messageOf } from '../../../shared/errors.ts';
import { callRemote, type RemoteGate } from '../team/enrol.ts';
import type { Check, Remark } from './check.ts';
import { gateStatus, isAgentsOnly, remoteGates } from './facts.ts';

const STOPPED: Remark = {
  status: 'fail',
  message: 'Assent is not running, so connected agents are blocked.',
  advice: 'Start the app, or run "assent serve".',
};

const reach = (gate: RemoteGate) =>
  callRemote(gate, API.instance.status).then(
    (): Remark => ({ status: 'pass', message: `Assent answers at ${gate.url}.` }),
    (error: unknown): Remark => ({
      status: 'fail',
      message: `Assent does not answer at ${gate.url}: ${messageOf(error)}`,
      advice: 'Check the network, and run "assent doctor" on that machine.',
    }),
  );

export const GATE_CHECK: Check = {
  name: 'gate',
  async run() {
    const remote = await Promise.all(remoteGates().map(reach));
    if (isAgentsOnly()) return remote;
    return [(await gateStatus()) ? { status: 'pass', message: 'Assent is running.' } : STOPPED, ...remote];
  },
};
