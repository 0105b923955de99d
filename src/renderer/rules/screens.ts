import { FlaskConical, ListChecks, ShieldCheck } from 'lucide-react';
import { useMessages as usePolicyMessages } from '../policy/messages.ts';
import { PolicyPage } from '../policy/PolicyPage.tsx';
import { useMessages as useTryItMessages } from '../try-it/messages.ts';
import { TryItPage } from '../try-it/TryItPage.tsx';
import type { Screen } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import { RulesPage } from './RulesPage.tsx';

export const RULES_SCREENS: Screen[] = [
  { path: '/rules', Page: RulesPage, nav: { icon: ListChecks, useTitle: () => useMessages()('title') } },
  { path: '/policy', Page: PolicyPage, nav: { icon: ShieldCheck, useTitle: () => usePolicyMessages()('title') } },
  { path: '/try-it', Page: TryItPage, nav: { icon: FlaskConical, useTitle: () => useTryItMessages()('title') } },
];
