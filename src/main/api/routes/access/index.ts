import { COMPANY_ROUTES } from './companies.ts';
import { GRANT_ROUTES } from './grants.ts';
import { KEY_ROUTES } from './keys.ts';
import { MEMBER_ROUTES } from './members.ts';
import { PRIVATE_RESOURCE_ROUTES } from './private-resources.ts';
import { RUN_ROUTES } from './runs.ts';
import { SESSION_ROUTES } from './session.ts';
import { TASK_ROUTES } from './tasks.ts';
import { USER_ROUTES } from './users.ts';

export const ACCESS_ROUTES = [
  ...SESSION_ROUTES,
  ...KEY_ROUTES,
  ...RUN_ROUTES,
  ...COMPANY_ROUTES,
  ...USER_ROUTES,
  ...MEMBER_ROUTES,
  ...GRANT_ROUTES,
  ...TASK_ROUTES,
  ...PRIVATE_RESOURCE_ROUTES,
];
