import { API } from '../../../shared/api/index.ts';
import { freshChanges } from '../../../shared/edit.ts';
import { ruleFileText } from '../../../shared/rule-import.ts';
import { visibleProjects, visibleRules } from '../../access/visible.ts';
import type { Changes } from '../../audit/changes.ts';
import { describeMove } from '../../audit/edits/describe.ts';
import { CLIENTS } from '../../clients/registry.ts';
import { addRule, checkedRule, editRule, findRule, moveRuleTo, removeRule, restoreRule } from '../../rules/editing.ts';
import { writeRules } from '../../rules/files/assent-file.ts';
import { importRules, planImport } from '../../rules/files/plan.ts';
import { reviewRules } from '../../rules/flags.ts';
import { previewChange, type PreviewSources } from '../../rules/preview.ts';
import { typedRule } from '../../rules/typed-rule.ts';
import { listAgents } from '../../store/agents.ts';
import { deleteRule, insertRule, ruleIds, ruleUsage } from '../../store/rules.ts';
import { route } from '../route.ts';

const changes = ['rules'] as const;

export function ruleRoutes(source: PreviewSources, log: Changes) {
  const { store, now } = source;
  const withClients = { ...source, clients: CLIENTS };
  return [
    route(API.permissions.list, { handle: ({ by }) => ({ rules: visibleRules(store, by) }) }),
    route(API.permissions.save, {
      changes,
      handle: ({ companyId, body }) => insertRule(store, companyId, checkedRule(source, companyId, typedRule(body))),
    }),
    route(API.permissions.delete, {
      changes,
      handle: ({ companyId, params }) => deleteRule(store, companyId, params.id),
    }),
    route(API.rules.list, {
      handle: async ({ by }) => ({ rules: await reviewRules(source, visibleRules(store, by), now()) }),
    }),
    route(API.rules.usage, { handle: ({ companyId }) => ({ usage: ruleUsage(store, companyId) }) }),
    route(API.rules.preview, { handle: ({ companyId, body }) => previewChange(source, companyId, body) }),
    route(API.rules.add, { changes, handle: ({ companyId, body }) => addRule(source, companyId, body) }),
    route(API.rules.change, {
      changes,
      handle({ companyId, params, body }) {
        const rule = findRule(source, companyId, params.id);
        return editRule(source, companyId, rule, freshChanges(rule, body));
      },
    }),
    route(API.rules.move, {
      handle({ companyId, params, body, asChange }) {
        const rule = findRule(source, companyId, params.id);
        const from = ruleIds(store, companyId).indexOf(rule.id) + 1;
        return log.commit(
          () => moveRuleTo(source, companyId, rule, body.position),
          ({ position }) => [{ ...asChange(changes), edits: [describeMove(rule, from, position)] }],
        );
      },
    }),
    route(API.rules.delete, {
      changes,
      handle: ({ companyId, params }) => removeRule(source, companyId, findRule(source, companyId, params.id)),
    }),
    route(API.rules.restore, { changes, handle: ({ companyId, body }) => restoreRule(source, companyId, body) }),
    route(API.rules.export, {
      handle({ by, companyId }) {
        const named = { agents: listAgents(store, companyId), projects: visibleProjects(store, by) };
        const text = ruleFileText(writeRules(visibleRules(store, by), named));
        return new Response(text, { headers: { 'content-type': 'application/json' } });
      },
    }),
    route(API.rules.previewImport, { handle: ({ companyId, body }) => planImport(withClients, companyId, body) }),
    route(API.rules.import, {
      // The log gets the added rules and not the body, since a settings file holds more than permissions.
      handle: ({ companyId, body, asChange }) =>
        importRules(withClients, companyId, body, (insert, details) =>
          log.commit(insert, { ...asChange(changes), details }),
        ),
    }),
  ];
}
