import { API } from '../../../../shared/api/index.ts';
import { AssentError } from '../../../../shared/errors.ts';
import type { SignedIn } from '../../../../shared/team.ts';
import type { Topic } from '../../../../shared/events.ts';
import type { Gate } from '../../../gate/gate.ts';
import { recordChange, recordRefusal } from '../../../gate/record.ts';
import { accountsOf } from '../../../identity/accounts/index.ts';
import { boardActor } from '../../../identity/actors.ts';
import { deleteSessions, findAccount, replaceAccount, type Account } from '../../../store/accounts.ts';
import { deleteAccountLink } from '../../../store/links.ts';
import { findUser } from '../../../store/users.ts';
import { planOf } from '../../../network/in-force.ts';
import { homeCompanyId, lineOf } from '../../permit.ts';
import { checkReach } from '../../reach.ts';
import { route } from '../../route.ts';
import { demandTeamMode, limited, type OpenCall } from './links.ts';

const WRONG = 'The email or the password is wrong.';

/** In place of a route's `changes`, which would put the password or the code of its body in the log. */
export function note({ gate, request }: OpenCall, userId: string, summary: string, companyId?: string) {
  const actor = boardActor(gate.store, userId);
  recordChange(gate, actor, companyId ?? homeCompanyId(gate, actor), { what: lineOf(request), summary });
}

export function announce({ events }: Gate, ...topics: Topic[]) {
  for (const topic of [...topics, 'audit'] as const) events.publish({ topic });
}

function withCookies(call: OpenCall, cookies: string[], body: SignedIn): Response {
  const secure = checkReach(call.gate, call).isHttps ? '; Secure' : '';
  const headers = cookies.map((cookie): [string, string] => ['set-cookie', cookie + secure]);
  return Response.json(body, { headers: [...headers, ['cache-control', 'no-store']] });
}

/** An email that has no account leaves no record: it may be a password in the wrong field. */
function noteWrongPassword({ gate, request }: OpenCall, email: string) {
  const account = findAccount(gate.store, 'email', email);
  if (!account) return;
  const actor = boardActor(gate.store, account.userId);
  const refusal = { reason: 'unauthenticated', detail: 'Someone gave a wrong password for this person.' } as const;
  recordRefusal(gate, actor, homeCompanyId(gate, actor), lineOf(request), refusal);
}

export async function startSession(call: OpenCall, email: string, password: string): Promise<Response> {
  const { store } = call.gate;
  // The app's own window needs none.
  if (call.door === 'app') return withCookies(call, [], {});
  const hashOfAccount = () => findAccount(store, 'email', email)?.passwordHash;
  const checked = hashOfAccount();
  const session = await (await accountsOf(store)).signIn({ email, password });
  if (!session) {
    noteWrongPassword(call, email);
    throw new AssentError('unauthorized', WRONG);
  }
  // Checking a password is slow, and it may have been changed meanwhile.
  const isStale = hashOfAccount() !== checked;
  if (isStale || findUser(store, session.userId)?.isSuspended) {
    deleteSessions(store, session.userId);
    throw new AssentError(
      'unauthorized',
      isStale ? WRONG : 'You are suspended. An instance admin can let you back in.',
    );
  }
  note(call, session.userId, 'Sign in');
  announce(call.gate);
  return withCookies(call, session.cookies, { proof: session.proof });
}

export const provePassword = (call: OpenCall, { email, passwordHash: hash }: Account, password: string, why: string) =>
  limited(call, email, async () => {
    const { store } = call.gate;
    const isRight = await (await accountsOf(store)).verifyPassword({ hash, password });
    if (!isRight) noteWrongPassword(call, email);
    if (!isRight || findAccount(store, 'email', email)?.passwordHash !== hash) throw new AssentError('forbidden', why);
  });

export const SIGN_IN_ROUTES = [
  route(API.auth.status, {
    handle: ({ gate }) => ({ mode: planOf(gate).deployment.mode }),
  }),
  route(API.auth.signIn, {
    handle: (call) => limited(call, call.body.email, () => startSession(call, call.body.email, call.body.password)),
  }),
  route(API.auth.signOut, {
    async handle(call) {
      const { gate, actor, request } = call;
      demandTeamMode(gate);
      const cookies = await (await accountsOf(gate.store)).signOut(request.headers.get('cookie') ?? '');
      note(call, actor.userId, 'Sign out');
      announce(gate, 'keys');
      return withCookies(call, cookies, {});
    },
  }),
  route(API.auth.changePassword, {
    async handle(call) {
      const { gate, actor, body } = call;
      demandTeamMode(gate);
      const account = findAccount(gate.store, 'userId', actor.userId);
      if (!account) throw new AssentError('conflict', 'You have no password yet. Ask an instance admin for a link.');
      const passwordHash = await (await accountsOf(gate.store)).hashPassword(body.newPassword);
      await provePassword(call, account, body.password, 'The present password is wrong.');
      gate.store.transaction(() => {
        replaceAccount(gate.store, { ...account, passwordHash });
        deleteAccountLink(gate.store, actor.userId);
        note(call, actor.userId, 'Change their password');
      });
      announce(gate, 'keys');
      return startSession(call, account.email, body.newPassword);
    },
  }),
];
