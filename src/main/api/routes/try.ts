import { API } from '../../../shared/api/index.ts';
import { tryOut } from '../../gate/try-out.ts';
import { may } from '../permit.ts';
import { route } from '../route.ts';

export const TRY_ROUTES = [
  route(API.permissions.try, {
    handle: (call) => tryOut(call.gate, call.companyId, call.body, may(call, 'instance:manage')),
  }),
  route(API.policy.try, {
    handle: (call) => tryOut(call.gate, call.companyId, call.body, may(call, 'instance:manage')),
  }),
  route(API.policy.load, {
    async handle({ gate, body: { script } }) {
      const loaded = script.trim() ? await gate.script.run({ source: script, requests: [] }) : undefined;
      return { error: loaded && 'error' in loaded ? loaded.error : undefined };
    },
  }),
];
