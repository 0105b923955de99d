import { Bot } from 'lucide-react';
import { API } from '../../shared/api/index.ts';
import { useLive } from '../gate/queries.ts';
import type { Screen } from '../ui/index.ts';
import { AgentsPage } from './AgentsPage.tsx';
import { useMessages } from './messages.ts';

/** The connected clients whose calls might not reach Assent. */
function useCount() {
  const { data } = useLive(API.clients.list, ['clients', 'keys']);
  return data?.clients.filter(({ problems }) => problems.length > 0).length;
}

export const AGENTS_SCREEN: Screen = {
  path: '/agents',
  Page: AgentsPage,
  nav: { icon: Bot, startsGroup: true, useTitle: () => useMessages()('title'), useCount },
};
