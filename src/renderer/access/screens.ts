import type { Screen } from '../ui/screen.ts';

export const ACCESS_SCREENS: Screen[] = [];
