// What the model is told about the network when a command ends.

export const HOW_TO_CONNECT =
  'If the work needs it, ask the person to allow that host in Assent and run the command again, or put ' +
  '"# assent: outside REASON" on its first line. Do not work around the sandbox.';

/** What Node, curl, Python, Java and Go print when there is no name server or no route. */
const NO_ROUTE =
  /\b(EAI_AGAIN|ENETUNREACH|UnknownHostException|Could not resolve host|Temporary failure in name resolution|[Nn]etwork is unreachable)\b/;

/** A connection that reaches no listener of Assent's fails in the kernel, so only the command's output shows it. */
export function directConnectionNotes(output: string, network?: { hasUnreachedName(): boolean }): string[] {
  const isOtherPort = /refused/i.test(output) && network?.hasUnreachedName();
  if (!isOtherPort && !NO_ROUTE.test(output)) return [];
  return [
    network
      ? 'In the sandbox, an address, or a port other than 80 and 443, can be reached only through the proxy in HTTPS_PROXY, which Node uses if you put ' +
        'NODE_USE_ENV_PROXY=1 before the command. If this program cannot use it, put "# assent: outside REASON" on the first line of the command, and the person will be asked.'
      : 'This run is confined to a scope that has no network.',
  ];
}
