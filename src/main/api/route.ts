import type { IncomingMessage } from 'node:http';
import type { z } from 'zod';
import type { Action, AgentActor, BoardActor } from '../../shared/access.ts';
import type { Method } from '../../shared/bridge.ts';
import type { Topic } from '../../shared/events.ts';
import type { Gate } from '../gate/gate.ts';
import type { Caller } from '../gate/judge.ts';

/** How a request arrived. `app` is the desktop's own window, or the command line while no gate runs. */
export interface Door {
  door: 'tcp' | 'socket' | 'app';
  incoming?: IncomingMessage;
}

type ParamsOf<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamsOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

type Who<A extends Action> = A extends 'anyone'
  ? unknown
  : A extends `agent:${string}`
    ? { actor: AgentActor; companyId: string; caller: Caller }
    : { actor: BoardActor; companyId: string };

type RouteContext<A extends Action, Path, Body, Query> = Who<A> &
  Door & { gate: Gate; params: Record<ParamsOf<Path>, string>; body: Body; query: Query; request: Request };

interface Definition<A extends Action, Path, Body, Query, Reply> {
  method: Method;
  path: Path;
  action: A;
  /** What it does, in the imperative. A person may be shown this and asked to confirm it. */
  summary: string;
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query>;
  /** Left out, the reply is 204, or a `Response` that the handler made. */
  reply?: z.ZodType<Reply>;
  /** What it changes. The change is audited, in one transaction with a handler that is not async, then announced. */
  changes?: Topic[];
  handle(context: RouteContext<A, Path, Body, Query>): NoInfer<Reply> | Response | Promise<NoInfer<Reply> | Response>;
}

export type Route = Omit<Definition<Action, string, unknown, unknown, unknown>, 'handle'> & {
  handle(context: never): unknown;
};

/** Types a handler from its route's declaration. */
export const route = <
  A extends Action,
  Path extends string,
  Body = undefined,
  Query = undefined,
  Reply = Response | void,
>(
  definition: Definition<A, Path, Body, Query, Reply>,
): Route => definition;
