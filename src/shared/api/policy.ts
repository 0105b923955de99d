import { z } from 'zod';
import { BLOCK_LIST_LIMITS, BlockList, BlockListInput, LoadedBlockList } from '../block-list.ts';
import { Decision } from '../decision.ts';
import { Message } from '../messages/index.ts';
import { Policy, PolicyCatalog } from '../policy.ts';
import { TryRequest } from '../rule-review.ts';
import { contracts } from './contract.ts';

export const policy = contracts('policy', {
  try: {
    method: 'POST',
    path: '/api/policy/try',
    action: 'rules:manage',
    body: TryRequest.extend({ script: Policy.shape.script }),
    reply: Decision,
  },
  load: {
    method: 'POST',
    path: '/api/policy/load',
    action: 'rules:manage',
    body: Policy.pick({ script: true }),
    reply: z.object({ error: z.string().optional(), errorMessage: Message.optional() }),
  },
  get: {
    method: 'GET',
    path: '/api/policy',
    action: 'company:read',
    reply: Policy,
  },
  catalog: {
    method: 'GET',
    path: '/api/policy/catalog',
    action: 'company:read',
    reply: PolicyCatalog,
  },
  blockLists: {
    method: 'GET',
    path: '/api/policy/block-lists',
    action: 'company:read',
    reply: z.object({ lists: z.array(BlockList) }),
  },
  loadBlockList: {
    method: 'POST',
    path: '/api/policy/block-lists',
    action: 'rules:manage',
    body: BlockListInput,
    // JSON writes each line break as two characters.
    bodyBytes: BLOCK_LIST_LIMITS.bytes * 1.25,
    reply: LoadedBlockList,
  },
  deleteBlockList: {
    method: 'DELETE',
    path: '/api/policy/block-lists/:id',
    action: 'rules:manage',
  },
  change: {
    method: 'PUT',
    path: '/api/policy',
    action: 'rules:manage',
    body: Policy.partial(),
    reply: Policy,
  },
});
