import { z } from 'zod';
import { Decision } from '../../../shared/decision.ts';
import { Policy } from '../../../shared/policy.ts';
import { TryRequest } from '../../../shared/rule-review.ts';
import { tryOut } from '../../gate/try-out.ts';
import { may } from '../permit.ts';
import { route } from '../route.ts';

export const TRY_ROUTES = [
  route({
    method: 'POST',
    path: '/api/permissions/try',
    action: 'company:read',
    summary: 'Show what would happen if an agent asked',
    body: TryRequest,
    reply: Decision,
    handle: (call) => tryOut(call.gate, call.companyId, call.body, may(call, 'instance:manage')),
  }),
  route({
    method: 'POST',
    path: '/api/policy/try',
    action: 'rules:manage',
    summary: 'Show what would happen under an unsaved policy script',
    body: TryRequest.extend({ script: Policy.shape.script }),
    reply: Decision,
    handle: (call) => tryOut(call.gate, call.companyId, call.body, may(call, 'instance:manage')),
  }),
  route({
    method: 'POST',
    path: '/api/policy/load',
    action: 'rules:manage',
    summary: 'Learn whether an unsaved policy script loads',
    body: Policy.pick({ script: true }),
    reply: z.object({ error: z.string().optional() }),
    async handle({ gate, body: { script } }) {
      const loaded = script.trim() ? await gate.script.run({ source: script, requests: [] }) : undefined;
      return { error: loaded && 'error' in loaded ? loaded.error : undefined };
    },
  }),
];
