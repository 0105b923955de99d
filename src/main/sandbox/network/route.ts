import { isIP, isIPv4 } from 'node:net';
import { isThisMachine } from '../../chain/self-protection.ts';
import type { CommandConnections } from './command-connections.ts';
import type { Destination } from './judge.ts';
import { isLocalAddress } from './local-addresses.ts';

export type Resolver = (name: string) => Promise<string[]>;

export type Route =
  | { isAllowed: false; why: string }
  /** The connection goes to one of `addresses`, and the name is not resolved again. */
  | { isAllowed: true; addresses: string[]; isLocal: boolean };

/** Judges a name, only then resolves it, and judges a local address that it resolves to as well. */
export async function findRoute(
  connections: CommandConnections,
  destination: Destination,
  resolve: Resolver,
  hungUp: AbortSignal,
): Promise<Route> {
  const { host, port } = destination;
  const named = await connections.admit(destination, hungUp);
  if (!named.isAllowed) return named;
  if (isIP(host)) return { isAllowed: true, addresses: [host], isLocal: false };

  // A name that does not resolve here may still be known to the user's upstream proxy.
  const resolved = isThisMachine(host) ? ['127.0.0.1', '::1'] : await resolve(host).catch(() => []);
  const outside = resolved.filter((address) => !isLocalAddress(address));
  const [first, ...others] = resolved.toSorted((a, b) => Number(isIPv4(b)) - Number(isIPv4(a)));
  if (outside.length > 0 || first === undefined) return { isAllowed: true, addresses: outside, isLocal: false };

  const local = await connections.admit({ host: first, port, name: host }, hungUp);
  if (!local.isAllowed) return local;
  const addresses = [first];
  for (const address of others)
    if (await connections.allowsUnasked({ host: address, port, name: host })) addresses.push(address);
  return { isAllowed: true, addresses, isLocal: true };
}
