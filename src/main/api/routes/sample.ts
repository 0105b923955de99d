import { Decision } from '../../../shared/decision.ts';
import { sendSampleRequest } from '../../gate/sample.ts';
import { route } from '../route.ts';

export const SAMPLE_ROUTES = [
  route({
    method: 'POST',
    path: '/api/sample-request',
    action: 'agents:manage',
    summary: 'Send a sample request through the gate, and wait for its answer',
    reply: Decision,
    handle: ({ gate, actor, companyId, request }) => sendSampleRequest(gate, actor, companyId, request.signal),
  }),
];
