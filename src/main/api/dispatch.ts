import type { Context } from 'hono';
import type { Actor } from '../../shared/access.ts';
import { AssentError, notFound } from '../../shared/errors.ts';
import { parseInput } from '../../shared/input.ts';
import { authorize } from '../access/authorize.ts';
import type { Gate } from '../gate/gate.ts';
import { recordChange, recordRefusal } from '../gate/record.ts';
import { boardActor, identify } from '../identity/identify.ts';
import { companyIdsOf } from '../store/companies.ts';
import { readJson } from './body.ts';
import { CONFIRM_HEADER, confirmInWindow } from './confirm.ts';
import type { Door, Route } from './route.ts';

export type Call = Context<{ Bindings: Door }>;

const unauthorized = (message: string) => new AssentError('unauthorized', message);
const lineOf = ({ req }: Call) => `${req.method} ${req.path}${new URL(req.url).search}`;

/** Stage 2. Nothing where a person is to confirm the call instead. A bad credential never falls back. */
function actorAtTheDoor(gate: Gate, route: Route, { req, env }: Call): Actor | undefined {
  const header = req.header('authorization');
  if (header !== undefined) {
    const actor = identify(gate.store, /^Bearer +(\S+)$/i.exec(header)?.[1] ?? '', gate.now());
    if (!actor) throw unauthorized('The credential is unknown, expired or revoked.');
    return actor;
  }
  if (env.door === 'app') return boardActor(gate.store, gate.founding.userId);
  if (env.door === 'socket' && req.header(CONFIRM_HEADER) && !route.action.startsWith('agent:')) return undefined;
  throw unauthorized('Send a credential as "Authorization: Bearer …".');
}

/** Stage 3. Returns the company that the call is about: the one it names, else the actor's first. */
function authorizedCompany(gate: Gate, route: Route, call: Call, actor: Actor, named: unknown): string {
  const actorCompanyIds = actor.kind === 'agent' ? [actor.companyId] : companyIdsOf(gate.store, actor.userId);
  const [first = ''] = actorCompanyIds;
  const companyId = typeof named === 'string' ? named : first;
  const refusal = authorize(actor, route.action, { companyId, actorCompanyIds });
  if (!refusal) return companyId;
  recordRefusal(gate, actor, first, lineOf(call), refusal);
  throw refusal.reason === 'other_company' ? notFound() : new AssentError('forbidden', refusal.detail);
}

/** Any body may name its company, so no route's schema has to. */
function splitCompany(json: unknown): [companyId: unknown, rest: unknown] {
  if (typeof json !== 'object' || json === null || !('companyId' in json)) return [undefined, json];
  const { companyId, ...rest } = json;
  return [companyId, rest];
}

async function change(gate: Gate, route: Route, handle: () => unknown, record: () => void, companyId: string) {
  const { begun } = gate.store.transaction(() => {
    const begun = handle();
    if (!(begun instanceof Promise)) record();
    return { begun };
  });
  const reply: unknown = begun instanceof Promise ? await begun : begun;
  if (begun instanceof Promise) record();
  for (const topic of [...(route.changes ?? []), 'audit' as const]) {
    gate.events.publish({ topic, companyId: topic === 'settings' ? undefined : companyId });
  }
  return reply;
}

/** Takes one call through identification, authorization and validation to its handler. */
export async function dispatch(gate: Gate, route: Route, call: Call): Promise<unknown> {
  const { req, env } = call;
  const known = route.action === 'anyone' ? undefined : actorAtTheDoor(gate, route, call);
  const [named = req.query('companyId'), json] = splitCompany(route.body ? await readJson(req.raw) : undefined);
  const knownCompany = known && authorizedCompany(gate, route, call, known, named);

  const body = route.body && parseInput(route.body, json ?? {});
  const input = {
    ...env,
    gate,
    request: req.raw,
    params: req.param(),
    body,
    query: route.query && parseInput(route.query, req.query()),
  };
  if (route.action === 'anyone') return route.handle(input as never);

  const { signal } = req.raw;
  const actor =
    known ?? (await confirmInWindow(gate, { summary: route.summary, route: lineOf(call), body: json }, signal));
  const companyId = knownCompany ?? authorizedCompany(gate, route, call, actor, named);
  const handle = () => route.handle({ ...input, actor, companyId, caller: { actor, signal } } as never);
  if (!route.changes) return handle();
  const record = () =>
    recordChange(gate, actor, companyId, { what: lineOf(call), summary: route.summary, details: json });
  return change(gate, route, handle, record, companyId);
}
