import { SESSION_ROUTES } from './session.ts';

export const ACCESS_ROUTES = [...SESSION_ROUTES];
