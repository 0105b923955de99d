import { API } from '../../../shared/api/index.ts';
import { clientById } from '../../clients/registry.ts';
import type { Network } from '../../network/network.ts';
import type { Invitations } from '../../team/invitations.ts';
import type { Joining } from '../../team/joining.ts';
import type { SignIn, SignIns } from '../../team/sign-ins.ts';
import { route, type Visit } from '../route.ts';

const changes = ['access'] as const;

async function withCookies({ isHttps }: Visit, signIn: Promise<SignIn>): Promise<Response> {
  const { cookies, proof } = await signIn;
  const headers = cookies.map((cookie): [string, string] => ['set-cookie', cookie + (isHttps ? '; Secure' : '')]);
  return Response.json({ proof }, { headers: [...headers, ['cache-control', 'no-store']] });
}

export const signInRoutes = (network: Network, signIns: SignIns, joining: Joining) => [
  route(API.auth.status, { handle: () => ({ mode: network.plan.deployment.mode }) }),
  route(API.auth.redeemBrowserLink, { handle: (call) => signIns.redeemBrowserLink(call, call.body.code) }),
  route(API.auth.signIn, {
    handle({ body: { email, password }, ...call }) {
      return withCookies(
        call,
        signIns.limited(call, email, () => signIns.signIn(call, email, password)),
      );
    },
  }),
  route(API.auth.signOut, {
    handle: (call) =>
      withCookies(call, signIns.signOut(call, call.actor.userId, call.request.headers.get('cookie') ?? '')),
  }),
  route(API.auth.changePassword, {
    handle: ({ actor, body, ...call }) =>
      withCookies(call, signIns.changePassword(call, actor.userId, body.password, body.newPassword)),
  }),
  route(API.auth.previewLink, { handle: (call) => joining.preview(call, call.body.code) }),
  route(API.auth.claimAccount, { handle: (call) => withCookies(call, joining.claimAccount(call, call.body)) }),
  route(API.auth.join, { handle: (call) => withCookies(call, joining.join(call, call.body)) }),
  route(API.auth.enrol, {
    handle: (call) =>
      joining.enrol(call, { ...call.body, client: call.body.client && clientById(call.body.client).id }),
  }),
];

export const invitationRoutes = (invitations: Invitations) => [
  route(API.invitations.list, { handle: ({ by }) => ({ invitations: invitations.list(by) }) }),
  route(API.invitations.invitePerson, {
    changes,
    handle: ({ by, body }) => invitations.invite(by, { ...body, kind: 'person' }),
  }),
  route(API.invitations.inviteAgent, {
    changes,
    handle: ({ by, body }) => invitations.invite(by, { ...body, kind: 'agent', role: 'member' }),
  }),
  route(API.invitations.withdraw, { changes, handle: ({ by, params }) => invitations.withdraw(by, params.id) }),
  route(API.invitations.joinRequests, { handle: ({ by }) => ({ requests: invitations.joinRequests(by) }) }),
  route(API.invitations.answerJoinRequest, {
    changes,
    handle: ({ by, params, body }) => invitations.answerJoinRequest(by, params.id, body.isApproved),
  }),
];
