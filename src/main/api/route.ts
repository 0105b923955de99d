import type { IncomingMessage } from 'node:http';
import type { Action, AgentActor, BoardActor } from '../../shared/access.ts';
import type { Contract, ParamsOf, Parsed } from '../../shared/api/contract.ts';
import type { Topic } from '../../shared/events.ts';
import { type Message } from '../../shared/messages/index.ts';
import type { Permit } from '../access/permit.ts';
import type { Change } from '../audit/changes.ts';
import type { Caller } from '../gate/judgement.ts';
import type { Arrival } from '../network/arrival.ts';

/** How a request arrived. `app` is the desktop's own window, or the command line while no gate runs. */
export interface Door {
  door: 'tcp' | 'socket' | 'app';
  incoming?: IncomingMessage;
}

interface Identified<Who extends AgentActor | BoardActor> {
  by: Permit<Who>;
  actor: Who;
  companyId: string;
  /** Describes this call as a change, with its body as the details, for a handler that commits by itself. */
  asChange: (topics: readonly Topic[]) => Change;
}

type Who<A extends Action> = A extends 'anyone'
  ? unknown
  : A extends `agent:${string}`
    ? Identified<AgentActor> & { caller: Caller }
    : Identified<BoardActor>;

/** What every handler is told of its call. `line` is the method, path and query. */
export type Visit = Door & Arrival & { request: Request; line: string };

type Context<C extends Contract> = Who<C['action']> &
  Visit & { params: ParamsOf<C>; body: Parsed<C, 'body'>; query: Parsed<C, 'query'> };

type Reply<C extends Contract> = Parsed<C, 'reply', void> | Response;

type Handler<C extends Contract> = {
  /** The values for the placeholders in the route's summary. */
  summaryValues?(params: ParamsOf<C>): Record<string, string>;
  /** Sends spaces before a slow reply, to detect a caller that has disconnected. */
  keepsAlive?: true;
} & (
  | { changes?: undefined; handle(context: Context<C>): Reply<C> | Promise<Reply<C>> }
  /** With `changes`, the whole handler is committed as one change to these topics, so it cannot be async. */
  | { changes: readonly Topic[]; handle(context: Context<C>): Reply<C> }
);

export type Route = Contract & Omit<Handler<Contract>, 'handle'> & { handle(context: never): unknown };

/** Joins a contract to its handler, which gets its types from the contract. */
export const route = <C extends Contract>(contract: C, handler: Handler<NoInfer<C>>): Route => ({
  ...contract,
  ...handler,
});

/** The sentence that describes a call, for the audit log and for a confirmation. */
export const summaryOf = (route: Route, params: Record<string, string>): Message => ({
  id: route.id,
  values: route.summaryValues?.(params),
});

export const requestLine = ({ method, url }: Request) =>
  `${method} ${url.slice(url.indexOf('/', url.indexOf('//') + 2))}`;
