import { domainToASCII } from 'node:url';
import { BLOCK_LIST_LIMITS, type LoadedBlockList } from '../../../shared/block-list.ts';
import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import { clipped } from '../../../shared/visible.ts';
import { isThisMachine } from '../../chain/self-protection.ts';
import { paced } from '../pacing.ts';

const COMMENT = /^([#!;]|\/\/|\[Adblock|$)/i;
/** A hosts file blocks a name by giving it one of these addresses. */
const HOSTS_LINE = /^(?:0\.0\.0\.0|127\.0\.0\.1|::1?|0)\s+(.+)/;
/** Any other option, such as `$third-party`, blocks a domain only on some pages. */
const ADBLOCK_RULE =
  /^(@@)?\|\|([^^$/|]+)(?:\^\|?)?(?:\$(?:important|all|doc|document)(?:,(?:important|all|doc|document|popup))*)?$/i;
/** The lines with which every hosts file names this machine. */
const OWN_NAME = /^(localhost(\.localdomain)?|local|broadcasthost|ip6-\w+|0\.0\.0\.0)$/i;
const DOMAIN = /^[a-z\d_-]{1,63}(\.[a-z\d_-]{1,63})*$/;
const MOST_SHOWN = 5;
const LINES_AT_ONCE = 2000;

function domainOf(written: string): string | undefined {
  const name = written.replace(/^\*?\.|\.$/g, '').toLowerCase();
  const domain = /^[\p{L}\p{M}\p{N}._-]*[^ -~][\p{L}\p{M}\p{N}._-]*$/u.test(name) ? domainToASCII(name) : name;
  const isLocal = /^127\.|localhost$/.test(domain) && isThisMachine(domain);
  return DOMAIN.test(domain) && !isLocal ? domain : undefined;
}

/** The domains that a line blocks or excepts, with `undefined` for whatever is no whole domain. */
function readLine(line: string): { domains: (string | undefined)[]; isException?: boolean } {
  // Only after a space: `example.com##.ad` hides part of a page, and blocks nothing.
  const content = line.replace(/\s[#!].*/, '').trimEnd();
  const [, exception, adblocked] = ADBLOCK_RULE.exec(content) ?? [];
  if (adblocked)
    return {
      domains: [adblocked.length <= 255 ? domainOf(adblocked) : undefined],
      isException: exception !== undefined,
    };
  const listed = HOSTS_LINE.exec(content)?.[1]?.replace(/#.*/, '').split(/\s+/);
  const names = listed ?? [content];
  if (OWN_NAME.test(content.split(/\s+/).at(-1) ?? '') && !listed) return { domains: [] };
  // A lone word is more likely a heading than a top-level domain.
  const isDomain = (name: string) => name.length <= 255 && name.slice(0, -1).includes('.');
  return {
    domains: names.filter((name) => !OWN_NAME.test(name)).map((name) => (isDomain(name) ? domainOf(name) : undefined)),
  };
}

function* inBatches(lines: string[]) {
  for (let start = 0; start < lines.length; start += LINES_AT_ONCE)
    yield { start, batch: lines.slice(start, start + LINES_AT_ONCE) };
}

/** Reads a hosts file, a list of domains or Adblock rules, in any mixture. The hosts come out sorted. */
export async function readBlockList(text: string): Promise<{ hosts: string[] } & Pick<LoadedBlockList, 'skipped'>> {
  if (text.length > BLOCK_LIST_LIMITS.bytes) throw invalid(msg('rules.list_too_large'));
  if (text.includes('\0')) throw invalid(msg('error.import.notUtf8'));
  const [hosts, exceptions] = [new Set<string>(), new Set<string>()];
  const skipped: LoadedBlockList['skipped'] = { count: 0, first: [] };
  for await (const { start, batch } of paced(inBatches(text.split(/\r\n?|\n/)))) {
    for (const [index, written] of batch.entries()) {
      const line = written.trim();
      if (COMMENT.test(line)) continue;
      const { domains, isException } = readLine(line);
      for (const domain of domains) if (domain) (isException ? exceptions : hosts).add(domain);
      if (domains.includes(undefined) && skipped.count++ < MOST_SHOWN)
        skipped.first.push({ line: start + index + 1, text: clipped(line, 100) });
    }
    if (hosts.size > BLOCK_LIST_LIMITS.hosts)
      throw invalid(msg('rules.list_too_long', { limit: BLOCK_LIST_LIMITS.hosts }));
  }
  for (const domain of exceptions) hosts.delete(domain);
  if (hosts.size === 0) throw invalid(msg('rules.list_without_hosts'));
  return { hosts: [...hosts].sort(), skipped };
}
