import { API } from '../../../shared/api/index.ts';
import { ruleFileText } from '../../../shared/rule-import.ts';
import { recordChange } from '../../gate/record.ts';
import { writeRules } from '../../rules/files/assent-file.ts';
import { importRules, planImport } from '../../rules/files/plan.ts';
import { listAgents } from '../../store/agents.ts';
import { route } from '../route.ts';
import { visibleProjects, visibleRules } from '../visible.ts';

export const RULE_FILE_ROUTES = [
  route(API.rules.export, {
    handle(call) {
      const named = { agents: listAgents(call.gate.store, call.companyId), projects: visibleProjects(call) };
      const text = ruleFileText(writeRules(visibleRules(call), named));
      return new Response(text, { headers: { 'content-type': 'application/json' } });
    },
  }),
  route(API.rules.previewImport, {
    handle: ({ gate, companyId, body }) => planImport(gate, companyId, body),
  }),
  route(API.rules.import, {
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
