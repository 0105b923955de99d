import { z } from 'zod';
import { EDIT_FIELDS } from '../edit.ts';
import { ImportPlan, ImportRequest, MOST_IMPORTED_BYTES, RuleFile } from '../rule-import.ts';
import {
  ChangePreview,
  DeletedRule,
  NewRule,
  PlacedRule,
  ReviewedRule,
  RuleChange,
  RuleUsage,
} from '../rule-review.ts';
import { Rule, RuleInput } from '../rule.ts';
import { contracts } from './contract.ts';

export const rules = contracts('rules', {
  list: {
    method: 'GET',
    path: '/api/rules',
    action: 'company:read',
    reply: z.object({ rules: z.array(ReviewedRule) }),
  },
  usage: {
    method: 'GET',
    path: '/api/rules/usage',
    action: 'company:read',
    reply: z.object({ usage: z.array(RuleUsage) }),
  },
  preview: {
    method: 'POST',
    path: '/api/rules/preview',
    action: 'rules:manage',
    body: RuleChange,
    reply: ChangePreview,
  },
  add: {
    method: 'POST',
    path: '/api/rules',
    action: 'rules:manage',
    body: NewRule,
    reply: PlacedRule,
  },
  change: {
    method: 'PATCH',
    path: '/api/rules/:id',
    action: 'rules:manage',
    body: RuleInput.partial().extend(EDIT_FIELDS),
    reply: Rule,
  },
  move: {
    method: 'POST',
    path: '/api/rules/:id/move',
    action: 'rules:manage',
    body: z.strictObject({ position: z.int().min(1) }),
    reply: PlacedRule,
  },
  delete: {
    method: 'DELETE',
    path: '/api/rules/:id',
    action: 'rules:manage',
    reply: DeletedRule,
  },
  restore: {
    method: 'POST',
    path: '/api/rules/restore',
    action: 'rules:manage',
    body: DeletedRule,
    reply: Rule,
  },
  export: {
    method: 'GET',
    path: '/api/rules/export',
    action: 'company:read',
    reply: RuleFile,
  },
  previewImport: {
    method: 'POST',
    path: '/api/rules/import/preview',
    action: 'rules:manage',
    body: ImportRequest,
    bodyBytes: 2 * MOST_IMPORTED_BYTES,
    reply: ImportPlan,
  },
  import: {
    method: 'POST',
    path: '/api/rules/import',
    action: 'rules:manage',
    body: ImportRequest,
    bodyBytes: 2 * MOST_IMPORTED_BYTES,
    reply: ImportPlan,
  },
});
