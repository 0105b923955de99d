import { FlaskConical } from 'lucide-react';
import { useMessages as useTryItMessages } from '../try-it/messages.ts';
import { TryItPage } from '../try-it/TryItPage.tsx';
import type { Screen } from '../ui/index.ts';

export const RULES_SCREENS: Screen[] = [
  { path: '/try-it', Page: TryItPage, nav: { icon: FlaskConical, useTitle: () => useTryItMessages()('title') } },
];
