import { useMemo, useRef, useState } from 'react';
import type { DeletedRule, ReviewedRule, RuleUsage } from '../../shared/rule-review.ts';
import { api } from '../gate/connection.ts';
import { useLive } from '../gate/use-live.ts';
import { attempt, toast } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import { shortened } from './text.ts';

type Listing = { rules: ReviewedRule[] };

/** A change that is on screen before the gate has confirmed it. */
interface Pending {
  rules: ReviewedRule[];
  /** The reload that is sure to show it. An earlier listing may have been fetched between two changes. */
  until: number;
}

const numbered = (rules: ReviewedRule[]) => rules.map((rule, index) => ({ ...rule, position: index + 1 }));

/** The rules and what can be done to them. A change shows at once, so that a held key acts on what is seen. */
export function useRules() {
  const t = useMessages();
  const live = useLive<Listing>('/api/rules', ['rules', 'agents', 'projects']);
  // Counts change with every decision, and are fetched apart so that the whole list is not.
  const usage = useLive<{ usage: RuleUsage[] }>('/api/rules/usage', ['audit']).data?.usage;
  const [pending, setPending] = useState<Pending>();
  const sent = useRef<Promise<unknown>>(Promise.resolve());

  const listed = pending && live.reloaded < pending.until ? pending.rules : live.data?.rules;
  const rules = useMemo(() => {
    const counts = new Map(usage?.map((each) => [each.id, each]));
    return (listed ?? []).map((rule) => (counts.has(rule.id) ? { ...rule, ...counts.get(rule.id) } : rule));
  }, [listed, usage]);

  function change(next: ReviewedRule[], send: () => Promise<unknown>) {
    setPending({ rules: numbered(next), until: Infinity });
    const sending = sent.current.then(send);
    const settled = sending
      .catch(() => {})
      .then(() => {
        if (sent.current !== settled) return;
        const until = live.reload();
        setPending((now) => now && { ...now, until });
      });
    sent.current = settled;
    attempt(() => sending);
  }
  const without = ({ id }: ReviewedRule) => rules.filter((rule) => rule.id !== id);

  return {
    live,
    rules,
    move: (rule: ReviewedRule, position: number) =>
      change(without(rule).toSpliced(position - 1, 0, rule), () =>
        api('POST', `/api/rules/${rule.id}/move`, { position }),
      ),
    toggle: ({ id, enabled }: ReviewedRule) =>
      change(
        rules.map((rule) => (rule.id === id ? { ...rule, enabled: !enabled } : rule)),
        () => api('PATCH', `/api/rules/${id}`, { enabled: !enabled }),
      ),
    remove: (rule: ReviewedRule, onRestored: () => void) =>
      change(without(rule), async () => {
        const deleted = await api<DeletedRule>('DELETE', `/api/rules/${rule.id}`);
        const undo = () => api('POST', '/api/rules/restore', deleted).then(onRestored);
        toast(t('deleted', { prefix: shortened(rule.resourcePrefix) }), { undo });
      }),
  };
}

/** What the list and the details can do to a rule. */
export interface RuleActions {
  select: (rule: ReviewedRule) => void;
  edit: (rule: ReviewedRule) => void;
  toggle: (rule: ReviewedRule) => void;
  remove: (rule: ReviewedRule) => void;
  move: (rule: ReviewedRule, position: number) => void;
}
