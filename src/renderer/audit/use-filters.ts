import { useMemo } from 'react';
import { useSearchParams } from 'wouter';
import { REMEMBER_MS } from '../../shared/approval.ts';
import type { AuditFilter } from '../../shared/audit.ts';

export const VIEWS = {
  all: {},
  denials: { result: 'Denied' },
  sensitive: { sensitive: 'true' },
  changes: { kind: 'change' },
} satisfies Record<string, AuditFilter>;
export type View = keyof typeof VIEWS;

export const RANGES = ['1h', '24h', '7d', '30d'] as const;

const NARROWING = [
  'q',
  'range',
  'from',
  'to',
  'agent',
  'project',
  'session',
  'type',
  'result',
  'reason',
  'ruleId',
] as const;
type Choices = Partial<Record<(typeof NARROWING)[number] | 'view', string>>;

export interface Filters {
  view: View;
  chosen: Choices;
  /** The query for the gate, which validates it, since the values come from the URL. */
  query: AuditFilter;
  isNarrowed: boolean;
  /** An empty value clears that choice. */
  choose: (changes: Choices) => void;
  clear: () => void;
}

/** The filters are kept in the URL, so that links and the Back button work. */
export function useFilters(): Filters {
  const [params, setParams] = useSearchParams();
  const chosen: Choices = Object.fromEntries(NARROWING.map((name) => [name, params.get(name) ?? undefined]));
  const view = (Object.keys(VIEWS) as View[]).find((each) => each === params.get('view')) ?? 'all';
  const { range, ...plain } = chosen;
  const recent = useMemo(() => {
    const known = RANGES.find((each) => each === range);
    return known && { from: new Date(Date.now() - REMEMBER_MS[known]).toISOString() };
  }, [range]);

  function choose(changes: Choices) {
    const pairs = Object.entries({ ...Object.fromEntries(params), ...changes }).filter(([, value]) => value);
    setParams(pairs, { replace: true });
  }

  return {
    view,
    chosen,
    query: { ...plain, ...recent, ...VIEWS[view] } as AuditFilter,
    isNarrowed: Object.values(chosen).some(Boolean),
    choose,
    clear: () => setParams({ view }, { replace: true }),
  };
}
