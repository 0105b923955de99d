import type { Context } from 'hono';
import type { Actor } from '../../shared/access.ts';
import { CONFIRM_HEADER, PROOF_HEADER } from '../../shared/bridge.ts';
import { AssentError, invalid, localizedOf } from '../../shared/errors.ts';
import type { Topic } from '../../shared/events.ts';
import { parseInput } from '../../shared/input.ts';
import { msg } from '../../shared/messages/index.ts';
import { checkActor } from '../access/authorize.ts';
import { Refused, type Permit } from '../access/permit.ts';
import type { Change, Changes } from '../audit/changes.ts';
import type { Confirm } from '../gate/confirm.ts';
import { bearerOf } from '../identity/identify.ts';
import type { Arrival } from '../network/arrival.ts';
import { readJson } from './body.ts';
import type { Callers } from './callers.ts';
import { withKeepAlive } from './keep-alive.ts';
import { requestLine, summaryOf, type Door, type Route } from './route.ts';

export type Call = Context<{ Bindings: Door }, string>;

export interface DispatchParts {
  callers: Callers;
  changes: Changes;
  confirm: Confirm;
}

const ID_FIELDS = ['beingId', 'memberId', 'projectId', 'parentId', 'taskId', 'assigneeId'];

/** The ids that a call names, the path's first. */
function idsNamed({ req }: Call, body: unknown): string[] {
  const fields: Record<string, unknown> = { ...req.query(), ...(typeof body === 'object' && body) };
  const values = [...Object.values<unknown>(req.param()), ...ID_FIELDS.map((field) => fields[field])];
  return values.filter((id) => typeof id === 'string');
}

/** Stage 2. Returns undefined if a person must confirm the call instead. A bad credential always throws. */
async function identify(callers: Callers, route: Route, { req, env }: Call): Promise<Actor | undefined> {
  const header = req.header('authorization');
  if (header !== undefined) return callers.withCredential(bearerOf(header), req.raw.headers);
  const proof = req.header(PROOF_HEADER);
  if (proof !== undefined) return callers.withSignIn(proof, env, route.method !== 'GET');
  if (env.door === 'app') return callers.owner();
  if (env.door === 'socket' && req.header(CONFIRM_HEADER) && !route.action.startsWith('agent:')) return undefined;
  throw new AssentError('unauthorized', msg('error.access.noCredential'));
}

/** Stage 3. An agent that asks is authorized by the pipeline, where a refusal is a decision and not an error. */
function authorizeCall({ action }: Route, by: Permit<Actor>) {
  if (action !== 'agent:ask') return by.demand(action);
  const refusal = checkActor(by.actor, action, by.companyId);
  if (refusal) throw new Refused(by.actor, refusal, by.companyId);
}

/** Any body may name its company, so no route's schema has to. */
function splitCompany(json: unknown): [companyId: string | undefined, rest: unknown] {
  if (typeof json !== 'object' || json === null || !('companyId' in json)) return [undefined, json];
  const { companyId, ...rest } = json;
  if (companyId !== null && typeof companyId !== 'string') throw invalid(msg('error.companyId'));
  return [companyId ?? undefined, rest];
}

/** Reads, authorizes and validates a call. Returns the function that handles it. */
async function prepare(
  { callers, changes, confirm }: DispatchParts,
  route: Route,
  call: Call,
  arrival: Arrival,
  arrived?: Actor,
) {
  const { req, env } = call;
  const [request, params] = [req.raw, req.param()];
  const [named = req.query('companyId'), json] = splitCompany(
    route.body ? await readJson(call, arrived?.kind === 'agent' ? undefined : route.bodyBytes) : undefined,
  );
  const line = requestLine(request);
  const parsed = () => ({
    request,
    line,
    params,
    body: route.body && parseInput(route.body, json ?? {}),
    query: route.query && parseInput(route.query, req.query()),
    ...env,
    ...arrival,
  });
  if (route.action === 'anyone') return () => route.handle(parsed() as never);

  const permitOf = (who: Actor, company = named) => callers.permit(who, company, () => idsNamed(call, json));
  async function confirmed() {
    // Validate before asking a person, but reveal whether the company exists only after they confirm.
    parsed();
    const { companyId } = permitOf(callers.owner());
    const shown = { companyId, action: route.action, summary: summaryOf(route, params), route: line, body: json };
    return permitOf(await confirm(shown, request.signal), companyId);
  }
  // Check the credential again, since it may have ended while the body was being received.
  const current = arrived && callers.current(arrived);
  if (arrived && !current) throw new AssentError('unauthorized', msg('error.access.credentialEnded'));
  const by = current ? permitOf(current) : await confirmed();
  authorizeCall(route, by);

  const { actor, companyId } = by;
  const asChange = (topics: readonly Topic[]): Change => ({
    ...{ actor, companyId, topics },
    resource: line,
    summary: summaryOf(route, params),
    details: json,
    isInstanceWide: route.action === 'instance:manage',
  });
  const caller = actor.kind === 'agent' ? callers.agent(actor, arrival, request.signal) : undefined;
  const context = Object.assign(parsed(), { by, actor, companyId, caller, asChange });
  const work = () => route.handle(context as never);
  const { changes: topics } = route;
  return topics ? () => changes.commit(work, asChange(topics)) : work;
}

/** A malformed or oversized request blocks the agent, so it is logged too. */
const blocksAnAgent = ({ id, action }: Route, error: unknown): error is AssentError =>
  action === 'agent:ask' &&
  id !== 'permissions.evaluate' &&
  error instanceof AssentError &&
  ['invalid_request', 'too_large'].includes(error.code);

/** Takes one call through identification, authorization and validation to its handler, and audits a refusal. */
export async function dispatch(parts: DispatchParts, route: Route, call: Call, arrival: Arrival): Promise<unknown> {
  let actor: Actor | undefined;
  async function audited<Result>(step: () => Result): Promise<Awaited<Result>> {
    try {
      return await step();
    } catch (error) {
      const line = requestLine(call.req.raw);
      if (error instanceof Refused) parts.callers.record(line, error);
      else if (actor?.kind === 'agent' && blocksAnAgent(route, error))
        parts.callers.record(line, { actor, refusal: { reason: 'error', detail: localizedOf(error) } });
      throw error;
    }
  }
  const handle = await audited(async () => {
    if (route.action !== 'anyone') actor = await identify(parts.callers, route, call);
    return prepare(parts, route, call, arrival, actor);
  });
  return route.keepsAlive ? withKeepAlive(audited(handle)) : audited(handle);
}
