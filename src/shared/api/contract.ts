import type { z } from 'zod';
import type { Action } from '../access.ts';
import type { Method } from '../bridge.ts';
import type { ROUTES } from '../messages/routes.ts';

/** What a route takes and gives, and who may call it. */
export interface Contract {
  /** Also the id of the route's summary in `messages/routes.ts`. */
  id: keyof typeof ROUTES;
  method: Method;
  path: string;
  action: Action;
  body?: z.ZodType;
  /** A limit on the body in place of the usual one. It does not hold for an agent's calls. */
  bodyBytes?: number;
  query?: z.ZodType;
  /** Left out, the reply is 204, or content in a format of its own. */
  reply?: z.ZodType;
}

type ParamNames<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

export type ParamsOf<C extends Contract> = Record<ParamNames<C['path']>, string>;

/** A part of a call after parsing, or `Otherwise` where the contract has no such part. */
export type Parsed<C, Part extends 'body' | 'query' | 'reply', Otherwise = undefined> =
  C extends Record<Part, infer Schema> ? z.output<Schema> : Otherwise;

type WithIds<Area extends string, Routes> = {
  [Name in keyof Routes & string]: Routes[Name] & { id: `${Area}.${Name}` };
};

/** Gives each route of an area the id `area.name`. A route without a summary is no `Contract`, so it cannot be served. */
export function contracts<Area extends string, const Routes extends Record<string, Omit<Contract, 'id'>>>(
  area: Area,
  routes: Routes,
) {
  const entries = Object.entries(routes).map(([name, route]) => [name, { ...route, id: `${area}.${name}` }]);
  return Object.fromEntries(entries) as WithIds<Area, Routes>;
}
