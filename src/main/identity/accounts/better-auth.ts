import { createHmac, timingSafeEqual } from 'node:crypto';
import { betterAuth } from 'better-auth';
import { isAPIError } from 'better-auth/api';
import { PROOF_PREFIX } from '../../../shared/team.ts';
import { findSession } from '../../store/accounts.ts';
import type { Store } from '../../store/database.ts';
import { instanceSecret } from '../../store/instance-secret.ts';

const SESSION_SECONDS = 14 * 86_400;

/** Better Auth, called through its server API alone. None of its own routes is served, so nobody can sign up. */
export async function openAccounts(store: Store) {
  const derived = (purpose: string) => createHmac('sha256', instanceSecret(store)).update(purpose).digest('base64url');
  // This variable would overrule the option below.
  delete process.env.BETTER_AUTH_TELEMETRY;
  const auth = betterAuth({
    database: store.db,
    secret: derived('sessions'),
    baseURL: 'http://localhost',
    telemetry: { enabled: false },
    logger: { level: 'error' },
    emailAndPassword: { enabled: true, disableSignUp: true },
    user: { modelName: 'auth_users' },
    account: { modelName: 'auth_accounts' },
    verification: { modelName: 'auth_verifications' },
    session: { modelName: 'auth_sessions', expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: {
      // Two gates on one host share their cookies.
      cookiePrefix: `assent-${derived('cookie name').slice(0, 8)}`,
      // One gate can answer on both schemes, so each reply says whether its cookie is Secure.
      useSecureCookies: false,
      defaultCookieAttributes: { sameSite: 'strict' },
      ipAddress: { disableIpTracking: true },
    },
  });
  const { password } = await auth.$context;

  // The page must send this with the cookie, since a browser sends cookies to every port of a host, an agent's server
  // included.
  const proofOf = (sessionId: string) => PROOF_PREFIX + derived(`proof ${sessionId}`);

  return {
    hashPassword: password.hash,
    verifyPassword: password.verify,

    /** Nothing for a wrong email or password. */
    async signIn(body: { email: string; password: string }) {
      try {
        const { headers, response } = await auth.api.signInEmail({ body, returnHeaders: true });
        const session = findSession(store, 'token', response.token);
        return session && { userId: session.userId, proof: proofOf(session.id), cookies: headers.getSetCookie() };
      } catch (error) {
        if (isAPIError(error) && error.statusCode < 500) return undefined;
        throw error;
      }
    },

    /** Returns the cookies that clear the browser's. */
    async signOut(cookie: string) {
      const { headers } = await auth.api.signOut({ headers: new Headers({ cookie }), returnHeaders: true });
      return headers.getSetCookie();
    },

    /** The id of the session that both the cookie and the proof belong to. */
    async sessionId(cookie: string, proof: string) {
      const id = (await auth.api.getSession({ headers: new Headers({ cookie }) }))?.session.id;
      const [expected, given] = [Buffer.from(proofOf(id ?? '')), Buffer.from(proof)];
      return expected.length === given.length && timingSafeEqual(expected, given) ? id : undefined;
    },
  };
}

export type Accounts = Awaited<ReturnType<typeof openAccounts>>;
