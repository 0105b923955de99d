import { hkdfSync } from 'node:crypto';
import { z } from 'zod';
import type { AgentActor } from '../../shared/access.ts';
import type { Run, Token } from '../../shared/run.ts';
import type { Store } from '../store/database.ts';
import { instanceSecret } from '../store/instance-secret.ts';

const ALGORITHM = 'HS256';
const ISSUER = 'assent';
export const RUN_TOKEN_MS = 15 * 60_000;
const GATEWAY_TOKEN_MS = 5 * 60_000;

/** A token also states its responsible user and scope, but those are read from the stored run or key. */
const Claims = z.object({
  use: z.enum(['run', 'gateway']),
  sub: z.string(),
  company: z.string(),
  run: z.string().optional(),
  key: z.string().optional(),
  exp: z.number(),
});
export type Claims = z.infer<typeof Claims>;

const signingKey = (store: Store, companyId: string) =>
  new Uint8Array(hkdfSync('sha256', instanceSecret(store), companyId, 'assent token', 32));

async function sign(
  store: Store,
  claims: Omit<Claims, 'exp'> & Record<string, unknown>,
  now: number,
  until: number,
): Promise<Token> {
  const { SignJWT } = await import('jose');
  const exp = Math.floor(until / 1000);
  const token = await new SignJWT({ ...claims, exp, iat: Math.floor(now / 1000), iss: ISSUER })
    .setProtectedHeader({ alg: ALGORITHM })
    .sign(signingKey(store, claims.company));
  return { token, expiresAt: new Date(exp * 1000).toISOString() };
}

export function signRunToken(store: Store, run: Run, responsibleUserId: string, now: number): Promise<Token> {
  const { id, beingId, companyId, scope, trustPreset } = run;
  const claims = { use: 'run', sub: beingId, company: companyId, run: id } as const;
  return sign(store, { ...claims, responsible: responsibleUserId, scope, trust: trustPreset }, now, now + RUN_TOKEN_MS);
}

/** The token names its parent key or run, so that it ends when the parent does. */
export function signGatewayToken(store: Store, parent: AgentActor, now: number): Promise<Token> {
  const { agentId, companyId, runId, keyId, token } = parent;
  const claims = { use: 'gateway', sub: agentId, company: companyId, run: runId, key: keyId || undefined } as const;
  return sign(store, claims, now, Math.min(now + GATEWAY_TOKEN_MS, token?.expiresAt ?? Infinity));
}

async function verify(store: Store, token: string): Promise<Claims | undefined> {
  const { decodeJwt, errors, jwtVerify } = await import('jose');
  try {
    const key = signingKey(store, Claims.parse(decodeJwt(token)).company);
    // Expiry is checked on every use, by the gate's own clock.
    const { payload } = await jwtVerify(token, key, {
      algorithms: [ALGORITHM],
      issuer: ISSUER,
      currentDate: new Date(0),
    });
    return Claims.parse(payload);
  } catch (error) {
    if (error instanceof errors.JOSEError || error instanceof z.ZodError) return undefined;
    throw error;
  }
}

/** What a token says, if this instance signed it. It may have expired. */
export const signedClaims = (store: Store, token: string) => store.cached(['token', token], () => verify(store, token));
