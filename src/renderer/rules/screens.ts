import type { Screen } from '../ui/screen.ts';

export const RULES_SCREENS: Screen[] = [];
