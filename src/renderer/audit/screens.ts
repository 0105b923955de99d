import type { Screen } from '../ui/screen.ts';

export const AUDIT_SCREENS: Screen[] = [];
