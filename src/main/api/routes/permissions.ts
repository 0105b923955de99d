import { API } from '../../../shared/api/index.ts';
import { gateRequestOf } from '../../../shared/request.ts';
import { check } from '../../gate/check.ts';
import { judge } from '../../gate/judge.ts';
import { route } from '../route.ts';

export const PERMISSION_ROUTES = [
  route(API.permissions.check, {
    handle: ({ gate, caller, body }) => check(gate, caller, gateRequestOf(body)),
  }),
  route(API.permissions.evaluate, {
    handle: async ({ gate, caller, body }) => (await judge(gate, caller, gateRequestOf(body))).decision,
  }),
];
