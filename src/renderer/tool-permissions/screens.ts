import { Wrench } from 'lucide-react';
import type { Screen } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import { AgentToolsPage, ProjectToolsPage } from './pages.tsx';

export const TOOL_PERMISSION_SCREENS: Screen[] = [
  {
    path: '/beings/tool-permissions',
    Page: AgentToolsPage,
    nav: { icon: Wrench, useTitle: () => useMessages()('title') },
  },
  { path: '/project/:id/tool-permissions', Page: ProjectToolsPage },
];
