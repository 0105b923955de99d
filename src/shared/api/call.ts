import type { z } from 'zod';
import type { Contract, ParamsOf, Parsed } from './contract.ts';

export type ReplyOf<C> = Parsed<C, 'reply', void>;

/** A part may be left out where it needs no field. */
type Part<Name extends string, Value> = object extends Value ? Partial<Record<Name, Value>> : Record<Name, Value>;
type Sent<C, Name extends 'body' | 'query'> =
  C extends Record<Name, infer Schema> ? Part<Name, z.input<Schema>> : unknown;

/** The input of a call. The company defaults to the one that owns an id in the call, else the caller's first. */
export type Input<C extends Contract> = C extends Contract
  ? Part<'params', ParamsOf<C>> & Sent<C, 'query'> & Sent<C, 'body'> & { companyId?: string }
  : never;

/** The last argument of a function that calls a route, which may be left out where nothing in it is needed. */
export type InputArgument<C extends Contract, More = unknown> =
  object extends Input<C> ? [input?: Input<C> & More] : [input: Input<C> & More];

interface AnyInput {
  params?: Record<string, string>;
  query?: object;
  body?: unknown;
  companyId?: string;
}

/** A path with its query, leaving out what is unset or empty. */
export function withQuery(path: string, query: object): string {
  const pairs = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value === undefined || value === '' ? [] : [[name, String(value)]],
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs).toString()}` : path;
}

/** The method, address and body of one call. */
export function callTo<C extends Contract>({ method, path }: C, ...[input]: InputArgument<C>) {
  const { params, query, body, companyId } = (input ?? {}) as AnyInput;
  const filled = path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params?.[name] ?? ''));
  return { method, path: withQuery(filled, { ...query, companyId }), body };
}
