import { DEPLOYMENT_ROUTES } from './deployment.ts';
import { INVITATION_ROUTES } from './invitations.ts';
import { JOINING_ROUTES } from './joining.ts';
import { SIGN_IN_ROUTES } from './sessions.ts';

export const TEAM_ROUTES = [...DEPLOYMENT_ROUTES, ...SIGN_IN_ROUTES, ...JOINING_ROUTES, ...INVITATION_ROUTES];
