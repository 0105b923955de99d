import { Decision } from '../../../shared/decision.ts';
import { PermissionRequest } from '../../../shared/permission.ts';
import { gateRequestOf } from '../../../shared/request.ts';
import { check } from '../../gate/check.ts';
import { judge } from '../../gate/judge.ts';
import { route } from '../route.ts';

export const PERMISSION_ROUTES = [
  route({
    method: 'POST',
    path: '/api/permissions/check',
    action: 'agent:ask',
    summary: 'Ask for permission, waiting for a person if need be',
    body: PermissionRequest,
    reply: Decision,
    handle: ({ gate, caller, body }) => check(gate, caller, gateRequestOf(body)),
  }),
  route({
    method: 'POST',
    path: '/api/permissions/evaluate',
    action: 'agent:ask',
    summary: 'Learn what a check would do, without asking anyone',
    body: PermissionRequest,
    reply: Decision,
    handle: async ({ gate, caller, body }) => (await judge(gate, caller, gateRequestOf(body))).decision,
  }),
];
