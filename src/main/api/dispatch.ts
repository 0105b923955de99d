import type { Context } from 'hono';
import type { Actor } from '../../shared/access.ts';
import { AssentError, invalid } from '../../shared/errors.ts';
import { parseInput } from '../../shared/input.ts';
import { PROOF_HEADER } from '../../shared/team.ts';
import { authorize } from '../access/authorize.ts';
import { factsOf } from '../access/gather.ts';
import type { Gate } from '../gate/gate.ts';
import { recordChange } from '../gate/record.ts';
import { boardActor } from '../identity/actors.ts';
import { bearerOf, reidentify } from '../identity/identify.ts';
import { readJson } from './body.ts';
import { companyOfCall, idsNamed } from './call-company.ts';
import { agentCaller, holderOf, sessionHolderOf } from './caller.ts';
import { CONFIRM_HEADER, confirmInWindow } from './confirm.ts';
import { lineOf, refused, type Attempting } from './permit.ts';
import { summaryOf, type Door, type Route } from './route.ts';

export type Call = Context<{ Bindings: Door }>;

/** Stage 2. Nothing where a person is to confirm the call instead. A bad credential never falls back. */
async function actorAtTheDoor(gate: Gate, route: Route, { req, env }: Call): Promise<Actor | undefined> {
  const header = req.header('authorization');
  if (header !== undefined) return holderOf(gate, bearerOf(header), req.raw);
  const proof = req.header(PROOF_HEADER);
  if (proof !== undefined) return sessionHolderOf(gate, proof, env, route.method !== 'GET');
  if (env.door === 'app') return boardActor(gate.store, gate.founding.userId);
  if (env.door === 'socket' && req.header(CONFIRM_HEADER) && !route.action.startsWith('agent:')) return undefined;
  throw new AssentError('unauthorized', 'Send a credential as "Authorization: Bearer …".');
}

/** Stage 3. An agent that asks is told of its standing in the decision, since a denial is an answer and no error. */
function authorizeCall({ action }: Route, call: Attempting) {
  const refusal = authorize(factsOf(call.gate, call.actor), action, { companyId: call.companyId });
  if (!refusal) return;
  if (action !== 'agent:ask' || refusal.reason === 'wrong_actor' || refusal.reason === 'other_company') {
    throw refused(call, refusal);
  }
}

/** Any body may name its company, so no route's schema has to. */
function splitCompany(json: unknown): [companyId: string | undefined, rest: unknown] {
  if (typeof json !== 'object' || json === null || !('companyId' in json)) return [undefined, json];
  const { companyId, ...rest } = json;
  if (companyId !== null && typeof companyId !== 'string') throw invalid('companyId: must be a string');
  return [companyId ?? undefined, rest];
}

async function change(
  route: Route,
  { gate, actor, companyId, request }: Attempting,
  handle: () => unknown,
  summary: string,
  details: unknown,
) {
  const record = () => recordChange(gate, actor, companyId, { what: lineOf(request), summary, details });
  const { begun } = gate.store.transaction(() => {
    const begun = handle();
    if (!(begun instanceof Promise)) record();
    return { begun };
  });
  const reply: unknown = begun instanceof Promise ? await begun : begun;
  if (begun instanceof Promise) record();
  const isForAll = route.action === 'instance:manage';
  for (const topic of route.changes ?? []) gate.events.publish({ topic, companyId: isForAll ? undefined : companyId });
  gate.events.publish({ topic: 'audit', companyId });
  return reply;
}

/** Takes one call through identification, authorization and validation to its handler. */
export async function dispatch(gate: Gate, route: Route, call: Call): Promise<unknown> {
  const { req, env } = call;
  const request = req.raw;
  const arrived = route.action === 'anyone' ? undefined : await actorAtTheDoor(gate, route, call);
  const [named = req.query('companyId'), json] = splitCompany(route.body ? await readJson(request) : undefined);
  const params = req.param();
  const parsed = () => ({
    ...env,
    gate,
    request,
    params,
    body: route.body && parseInput(route.body, json ?? {}),
    query: route.query && parseInput(route.query, req.query()),
  });
  if (route.action === 'anyone') return route.handle(parsed() as never);

  const companyFor = (actor: Actor) => companyOfCall(gate, actor, named, () => idsNamed(params, req.query(), json));
  let actor: Actor | undefined;
  let companyId: string;
  if (arrived) {
    // A body can be slow to come, and the credential may have ended meanwhile.
    actor = reidentify(gate.store, arrived, gate.now());
    if (!actor) throw new AssentError('unauthorized', 'The credential ended during the call.');
    companyId = companyFor(actor);
  } else {
    parsed();
    // Whether a company exists is not told to a caller that nobody has vouched for.
    companyId = companyFor(boardActor(gate.store, gate.founding.userId));
    const shown = {
      companyId: companyId || gate.founding.companyId,
      action: route.action,
      summary: summaryOf(route, params),
      route: lineOf(request),
      body: json,
    };
    actor = await confirmInWindow(gate, shown, request.signal);
  }

  const attempting = { gate, actor, companyId, request };
  authorizeCall(route, attempting);
  const caller = actor.kind === 'agent' ? agentCaller(gate, actor, env, request.signal) : undefined;
  const context = { ...parsed(), actor, companyId, caller };
  const handle = () => route.handle(context as never);
  return route.changes ? change(route, attempting, handle, summaryOf(route, params), json) : handle();
}
