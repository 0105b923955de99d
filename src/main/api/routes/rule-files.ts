import { ImportPlan, ImportRequest, ruleFileText } from '../../../shared/rule-import.ts';
import { recordChange } from '../../gate/record.ts';
import { writeRules } from '../../rules/files/assent-file.ts';
import { importRules, planImport } from '../../rules/files/plan.ts';
import { listAgents } from '../../store/agents.ts';
import { route } from '../route.ts';
import { visibleProjects, visibleRules } from '../visible.ts';

export const RULE_FILE_ROUTES = [
  route({
    method: 'GET',
    path: '/api/rules/export',
    action: 'company:read',
    summary: 'Export the rules as a file',
    handle(call) {
      const named = { agents: listAgents(call.gate.store, call.companyId), projects: visibleProjects(call) };
      const text = ruleFileText(writeRules(visibleRules(call), named));
      return new Response(text, { headers: { 'content-type': 'application/json' } });
    },
  }),
  route({
    method: 'POST',
    path: '/api/rules/import/preview',
    action: 'rules:manage',
    summary: 'Show what importing a file of rules would do',
    body: ImportRequest,
    reply: ImportPlan,
    handle: ({ gate, companyId, body }) => planImport(gate, companyId, body),
  }),
  route({
    method: 'POST',
    path: '/api/rules/import',
    action: 'rules:manage',
    summary: 'Import a file of rules',
    body: ImportRequest,
    reply: ImportPlan,
    // No `changes`: that would log the whole file, and a settings file holds more than permissions.
    async handle({ gate, actor, companyId, body }) {
      const plan = await importRules(gate, companyId, body, (details) =>
        recordChange(gate, actor, companyId, { what: 'POST /api/rules/import', summary: 'Import rules', details }),
      );
      for (const topic of ['rules', 'audit'] as const) gate.events.publish({ topic, companyId });
      return plan;
    },
  }),
];
