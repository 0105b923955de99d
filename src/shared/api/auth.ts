import { z } from 'zod';
import { NewKey } from '../agent.ts';
import {
  AccountInput,
  AuthStatus,
  Enrolled,
  Enrolment,
  LinkCode,
  LinkPreview,
  PasswordChange,
  SignIn,
  SignedIn,
} from '../team.ts';
import { contracts } from './contract.ts';

export const auth = contracts('auth', {
  redeemBrowserLink: {
    method: 'POST',
    path: '/api/session',
    action: 'anyone',
    body: z.object({ code: z.string().max(200) }),
    reply: NewKey,
  },
  status: {
    method: 'GET',
    path: '/api/auth',
    action: 'anyone',
    reply: AuthStatus,
  },
  signIn: {
    method: 'POST',
    path: '/api/auth/sign-in',
    action: 'anyone',
    body: SignIn,
    reply: SignedIn,
  },
  signOut: {
    method: 'POST',
    path: '/api/auth/sign-out',
    action: 'own-keys:manage',
  },
  changePassword: {
    method: 'POST',
    path: '/api/auth/password',
    action: 'own-keys:manage',
    body: PasswordChange,
    reply: SignedIn,
  },
  previewLink: {
    method: 'POST',
    path: '/api/auth/link',
    action: 'anyone',
    body: LinkCode,
    reply: LinkPreview,
  },
  claimAccount: {
    method: 'POST',
    path: '/api/auth/account',
    action: 'anyone',
    body: AccountInput,
    reply: SignedIn,
  },
  join: {
    method: 'POST',
    path: '/api/auth/join',
    action: 'anyone',
    body: AccountInput,
    reply: SignedIn,
  },
  enrol: {
    method: 'POST',
    path: '/api/auth/enrol',
    action: 'anyone',
    body: Enrolment,
    reply: Enrolled,
  },
});
