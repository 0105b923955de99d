import type { Route } from '../route.ts';

export const MCP_ROUTES: Route[] = [];
