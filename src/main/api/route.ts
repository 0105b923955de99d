import type { IncomingMessage } from 'node:http';
import type { Action, AgentActor, BoardActor } from '../../shared/access.ts';
import type { Contract, ParamsOf, Parsed } from '../../shared/api/contract.ts';
import type { Topic } from '../../shared/events.ts';
import { ROUTES } from '../../shared/messages/routes.ts';
import type { Gate } from '../gate/gate.ts';
import type { Caller } from '../gate/judge.ts';

/** How a request arrived. `app` is the desktop's own window, or the command line while no gate runs. */
export interface Door {
  door: 'tcp' | 'socket' | 'app';
  incoming?: IncomingMessage;
}

type Who<A extends Action> = A extends 'anyone'
  ? unknown
  : A extends `agent:${string}`
    ? { actor: AgentActor; companyId: string; caller: Caller }
    : { actor: BoardActor; companyId: string };

type RouteContext<C extends Contract> = Who<C['action']> &
  Door & { gate: Gate; params: ParamsOf<C>; body: Parsed<C, 'body'>; query: Parsed<C, 'query'>; request: Request };

type Reply<C extends Contract> = Parsed<C, 'reply', void> | Response;

interface Handler<C extends Contract> {
  /** What it changes. The change is audited, in one transaction with a handler that is not async, then announced. */
  changes?: Topic[];
  /** The values for the placeholders in the route's summary. */
  summaryValues?(params: ParamsOf<C>): Record<string, string>;
  handle(context: RouteContext<C>): Reply<C> | Promise<Reply<C>>;
}

export type Route = Contract & Omit<Handler<Contract>, 'handle'> & { handle(context: never): unknown };

/** Joins a contract to its handler, which gets its types from the contract. */
export const route = <C extends Contract>(contract: C, handler: Handler<NoInfer<C>>): Route => ({
  ...contract,
  ...handler,
});

/** What a call does, in English. */
export function summaryOf(route: Route, params: Record<string, string>): string {
  const values = route.summaryValues?.(params);
  return ROUTES[route.id][0].replace(/\{\{(\w+)\}\}/g, (_, name: string) => values?.[name] ?? '');
}
