import { Bot } from 'lucide-react';
import type { Screen } from '../ui/index.ts';
import { AgentsPage } from './AgentsPage.tsx';
import { useMessages } from './messages.ts';

export const AGENTS_SCREEN: Screen = {
  path: '/agents',
  Page: AgentsPage,
  nav: { icon: Bot, useTitle: () => useMessages()('title') },
};
