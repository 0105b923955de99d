import type { BoardActor } from '../../shared/access.ts';
import type { NewKey } from '../../shared/agent.ts';
import { AssentError } from '../../shared/errors.ts';
import type { Topic } from '../../shared/events.ts';
import { msg, type Message } from '../../shared/messages/index.ts';
import { homeCompanyId } from '../access/permit.ts';
import type { Change, Changes } from '../audit/changes.ts';
import type { Recorder } from '../audit/recorder.ts';
import { Attempts } from '../identity/accounts/attempts.ts';
import type { Accounts } from '../identity/accounts/better-auth.ts';
import { boardActor, sessionActor } from '../identity/actors.ts';
import { issueBrowserKey, revokeBrowserKeys } from '../identity/browser-keys.ts';
import type { SignInLinks } from '../identity/sign-in-links.ts';
import type { Network } from '../network/network.ts';
import { deleteSessions, findAccount, replaceAccount, type Account } from '../store/accounts.ts';
import type { Store } from '../store/database.ts';
import { deleteAccountLink } from '../store/links.ts';
import { findUser } from '../store/users.ts';

const WRONG = msg('error.access.wrongSignIn');

/** A caller who may not be signed in yet. `line` is the method and path that they called. */
export interface Visitor {
  door: string;
  address: string;
  line: string;
}

/** What a browser keeps. The app's own window gets neither. */
export interface SignIn {
  cookies: string[];
  proof?: string;
}

interface Parts {
  store: Store;
  now: () => number;
  network: Network;
  changes: Changes;
  recorder: Recorder;
  signInLinks: SignInLinks;
}

/** A change that a person makes to their own account. It has no details, since the body holds a password or a code. */
export function ownChange(
  store: Store,
  { line }: Visitor,
  userId: string,
  summary: Message,
  topics: Topic[] = [],
): Change {
  const actor = boardActor(store, userId);
  return { actor, companyId: homeCompanyId(store, actor), resource: line, summary, topics, isInstanceWide: true };
}

export function demandTeamMode(network: Network) {
  if (network.isTeamMode) return;
  throw new AssentError('conflict', msg('error.access.needsTeamMode'));
}

/** Signs people in to the browser console, and limits wrong guesses. */
export class SignIns {
  readonly #parts: Parts;
  readonly #attempts = new Attempts();
  #accounts?: Promise<Accounts>;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Loaded on first use, so that a gate without sign-in never loads Better Auth. */
  accounts(): Promise<Accounts> {
    return (this.#accounts ??= import('../identity/accounts/better-auth.ts').then(({ openAccounts }) =>
      openAccounts(this.#parts.store),
    ));
  }

  async actorOf(cookie: string, proof: string): Promise<BoardActor | undefined> {
    const { store, now, network } = this.#parts;
    const id = network.isTeamMode ? await (await this.accounts()).sessionId(cookie, proof) : undefined;
    return id ? sessionActor(store, id, now()) : undefined;
  }

  /** Checks something that a stranger could guess at, within the rate limit. A check that throws counts as a guess. */
  async limited<Result>({ address }: Visitor, account: string | undefined, check: () => Result | Promise<Result>) {
    demandTeamMode(this.#parts.network);
    const forgive = this.#attempts.begin(this.#parts.now(), address, account);
    const result = await check();
    forgive();
    return result;
  }

  async signIn(visitor: Visitor, email: string, password: string): Promise<SignIn> {
    const { store, now, changes } = this.#parts;
    if (visitor.door === 'app') return { cookies: [] };
    const hashOfAccount = () => findAccount(store, 'email', email)?.passwordHash;
    const checked = hashOfAccount();
    const session = await (await this.accounts()).signIn({ email, password });
    if (!session) {
      this.#recordWrongPassword(visitor, email);
      throw new AssentError('unauthorized', WRONG);
    }
    // Checking a password is slow, and it may have been changed meanwhile.
    const isStale = hashOfAccount() !== checked;
    if (isStale || findUser(store, session.userId)?.isSuspended) {
      deleteSessions(store, session.userId);
      throw new AssentError('unauthorized', isStale ? WRONG : msg('error.access.suspended'));
    }
    changes.commit(
      () => revokeBrowserKeys(store, session.userId, now()),
      ownChange(store, visitor, session.userId, msg('change.signIn'), ['keys']),
    );
    return session;
  }

  async signOut(visitor: Visitor, userId: string, cookie: string): Promise<SignIn> {
    const { store, changes, network } = this.#parts;
    demandTeamMode(network);
    const end = async () => ({ cookies: await (await this.accounts()).signOut(cookie) });
    return changes.perform(end, ownChange(store, visitor, userId, msg('change.signOut'), ['keys']));
  }

  /** Throws `forbidden` with the message `why` unless the password is the account's. */
  provePassword(visitor: Visitor, { email, passwordHash: hash }: Account, password: string, why: Message) {
    return this.limited(visitor, email, async () => {
      const isRight = await (await this.accounts()).verifyPassword({ hash, password });
      if (!isRight) this.#recordWrongPassword(visitor, email);
      if (!isRight || findAccount(this.#parts.store, 'email', email)?.passwordHash !== hash)
        throw new AssentError('forbidden', why);
    });
  }

  async changePassword(visitor: Visitor, userId: string, password: string, newPassword: string): Promise<SignIn> {
    const { store, changes, network } = this.#parts;
    demandTeamMode(network);
    const account = findAccount(store, 'userId', userId);
    if (!account) throw new AssentError('conflict', msg('error.access.noPassword'));
    const passwordHash = await (await this.accounts()).hashPassword(newPassword);
    await this.provePassword(visitor, account, password, msg('error.access.wrongPassword'));
    changes.commit(
      () => {
        replaceAccount(store, { ...account, passwordHash });
        deleteAccountLink(store, userId);
      },
      ownChange(store, visitor, userId, msg('change.changePassword'), ['keys']),
    );
    return this.signIn(visitor, account.email, newPassword);
  }

  /** Gives a key and not a cookie, since a browser sends a cookie to every port on loopback, an agent's own too. */
  redeemBrowserLink(visitor: Visitor, code: string): NewKey {
    const { store, now, changes, network, signInLinks } = this.#parts;
    if (network.isTeamMode) throw new AssentError('unauthorized', msg('error.access.usePassword'));
    const userId = signInLinks.redeem(code);
    if (!userId) {
      throw new AssentError('unauthorized', msg('error.access.signInLinkUsed'));
    }
    const issue = () => issueBrowserKey(store, userId, now());
    return changes.commit(issue, ownChange(store, visitor, userId, msg('change.signInBrowser'), ['keys']));
  }

  /** An email without an account is not recorded, since it may be a password typed in the wrong field. */
  #recordWrongPassword({ line }: Visitor, email: string) {
    const { store, recorder } = this.#parts;
    const account = findAccount(store, 'email', email);
    if (!account) return;
    const actor = boardActor(store, account.userId);
    const detail = msg('refusal.wrongPassword');
    recorder.refusal(actor, homeCompanyId(store, actor), line, { reason: 'unauthenticated', detail });
  }
}
