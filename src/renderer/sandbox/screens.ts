import type { Screen } from '../ui/index.ts';
import { SandboxPage } from './SandboxPage.tsx';

export const SANDBOX_SCREEN: Screen = { path: '/project/:id/sandbox', Page: SandboxPage };
