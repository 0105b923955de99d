import { z } from 'zod';
import { claudeCodeHook } from '../../clients/claude-code/hook.ts';
import { check } from '../../gate/check.ts';
import { route } from '../route.ts';

export const CLIENT_ROUTES = [
  route({
    method: 'POST',
    path: '/api/hooks/claude-code',
    action: 'agent:ask',
    summary: "Answer Claude Code's hook",
    body: z.unknown(),
    reply: z.unknown(),
    handle: ({ gate, caller, body }) => claudeCodeHook(body, (request) => check(gate, caller, request)),
  }),
];
