import { useMemo } from 'react';
import { API } from '../../shared/api/index.ts';
import type { Narrower, ReviewedRule } from '../../shared/rule-review.ts';
import { api } from '../gate/connection.ts';
import { useLive } from '../gate/queries.ts';
import { attempt, toast } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import { shortened } from './text.ts';

const numbered = (rules: ReviewedRule[]) => rules.map((rule, index) => ({ ...rule, position: index + 1 }));

/** The rules and their actions. Changes are optimistic, so that a repeating key acts on the list as shown. */
export function useRules() {
  const t = useMessages();
  const live = useLive(API.rules.list, ['rules', 'agents', 'projects']);
  // Counts change with every decision, and are fetched apart so that the whole list is not.
  const usage = useLive(API.rules.usage, ['audit']).data?.usage;

  const listed = live.data?.rules;
  const rules = useMemo(() => {
    const counts = new Map(usage?.map((each) => [each.id, each]));
    return (listed ?? []).map((rule) => (counts.has(rule.id) ? { ...rule, ...counts.get(rule.id) } : rule));
  }, [listed, usage]);

  const change = (next: ReviewedRule[], send: () => Promise<unknown>) =>
    attempt(() => live.changeOptimistically({ rules: numbered(next) }, send));
  const without = ({ id }: ReviewedRule) => rules.filter((rule) => rule.id !== id);

  return {
    live,
    rules,
    move: (rule: ReviewedRule, position: number) =>
      change(without(rule).toSpliced(position - 1, 0, rule), () =>
        api(API.rules.move, { params: { id: rule.id }, body: { position } }),
      ),
    toggle: ({ id, enabled }: ReviewedRule) =>
      change(
        rules.map((rule) => (rule.id === id ? { ...rule, enabled: !enabled } : rule)),
        () => api(API.rules.change, { params: { id }, body: { enabled: !enabled } }),
      ),
    narrow: ({ id, resourcePrefix, only, exact }: ReviewedRule, narrower: Narrower) =>
      attempt(async () => {
        const save = (body: Narrower) => api(API.rules.change, { params: { id }, body });
        await save(narrower);
        const undo = () => save({ resourcePrefix, only, exact });
        toast(t('narrowed', { prefix: shortened(resourcePrefix) }), { undo });
      }),
    remove: (rule: ReviewedRule, onRestored: () => void) =>
      change(without(rule), async () => {
        const deleted = await api(API.rules.delete, { params: { id: rule.id } });
        const undo = () => api(API.rules.restore, { body: deleted }).then(onRestored);
        toast(t('deleted', { prefix: shortened(rule.resourcePrefix) }), { undo });
      }),
  };
}

/** What the list and the details can do to a rule. */
export interface RuleActions {
  select: (rule: ReviewedRule) => void;
  edit: (rule: ReviewedRule) => void;
  toggle: (rule: ReviewedRule) => void;
  narrow: (rule: ReviewedRule, narrower: Narrower) => void;
  remove: (rule: ReviewedRule) => void;
  move: (rule: ReviewedRule, position: number) => void;
}
