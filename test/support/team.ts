import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { send } from '../../src/cli/transport.ts';
import { replyOf } from '../../src/shared/reply.ts';
import { httpClient, scratchFolder } from './gate.ts';

export const PASSWORD = 'a long enough password';
export const TEAM_MODE = { mode: 'authenticated' };

/** Posts as the gate's own page would. A session that it starts is in `headers`, and `call` and `raw` use it. */
export async function fromPage(url, path, body, extra = {}) {
  const reply = await fetch(url + path, {
    method: 'POST',
    body: JSON.stringify(body),
    headers: { origin: url, ...extra },
  });
  const [answer, [setCookie = '']] = [await reply.json(), reply.headers.getSetCookie()];
  const headers = { origin: url, cookie: setCookie.split(';')[0], 'x-assent-session': answer.proof };
  const client = httpClient(url);
  const using = (how) => (method, to, sent) => how(method, to, sent, { headers });
  return { status: reply.status, body: answer, setCookie, headers, call: using(client), raw: using(client.raw) };
}

export const signIn = ({ url }, email, password = PASSWORD, headers) =>
  fromPage(url, '/api/auth/sign-in', { email, password }, headers);

export async function claimAccount({ url, board }, userId, email, password = PASSWORD) {
  const { code } = await board('POST', `/api/users/${userId}/link`);
  return fromPage(url, '/api/auth/account', { code, name: email.split('@')[0], email, password });
}

/** Takes a person through an invitation and its approval, and returns their session. */
export async function admitPerson({ url, board }, name, role = 'member', companyId = undefined) {
  const { code } = await board('POST', '/api/invitations', { role, companyId });
  const email = `${name.toLowerCase()}@example.com`;
  const session = await fromPage(url, '/api/auth/join', { code, name, email, password: PASSWORD });
  await board('POST', `/api/join-requests/${name}`, { isApproved: true, companyId });
  return { ...session, email, userId: (await session.call('GET', '/api/me')).user.id };
}

/** A private authority, and a certificate from it for `names`, such as `IP:127.0.0.1`. */
export function makeCertificate(names, days = 90) {
  const folder = scratchFolder();
  const request = (name, ...rest) =>
    execFileSync(
      'openssl',
      `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days ${days} -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`
        .split(' ')
        .concat(rest),
      { cwd: folder, stdio: 'pipe' },
    );
  request('ca');
  request(
    'gate',
    '-CA',
    'ca.pem',
    '-CAkey',
    'ca.key',
    '-addext',
    `subjectAltName=${names}`,
    '-addext',
    'basicConstraints=CA:FALSE',
  );
  return {
    ca: join(folder, 'ca.pem'),
    files: { certFile: join(folder, 'gate.pem'), keyFile: join(folder, 'gate.key') },
  };
}

/** A client that verifies the gate against a private authority. */
export const tlsClient = (url, ca, key) => async (method, path, body) =>
  replyOf(await send({ url, ca }, { method, path, body, headers: { authorization: `Bearer ${key}` } }));
