import { domainOf } from './grants.ts';
import { AI_BRANDS, CRIMINAL_TOOLS, KNOWN_DOMAINS, LURES } from './hosts.ts';

const KNOWN = new Set(Object.values(KNOWN_DOMAINS).flat());
const ONLY_LURES = new RegExp(`^(${LURES.join('|')}|\\d){1,8}$`);

const LOOKALIKES: Partial<Record<string, string>> = { '0': 'o', '1': 'i', '3': 'e', l: 'i' };
const unmasked = (text: string) => text.replace(/[013l]/g, (character) => LOOKALIKES[character] ?? character);

function impersonates(host: string, domain: string, name: string): boolean {
  return Object.entries(AI_BRANDS).some(([brand, own]) => {
    if (own.includes(domain)) return false;
    // `openai.com.example.net` contains a real domain as its subdomain.
    if (own.some((real) => `.${host}`.includes(`.${real}.`))) return true;
    const at = unmasked(name).indexOf(unmasked(brand));
    if (at < 0) return false;
    const rest = name.slice(0, at) + name.slice(at + brand.length);
    // A first name on its own is not a brand.
    return rest === '' ? brand !== 'claude' : ONLY_LURES.test(rest);
  });
}

/** Whether a host's name alone marks it as harmful. */
export function hasHarmfulName(host: string): boolean {
  const { domain, domainWithoutSuffix } = domainOf(host);
  if (!domain || KNOWN.has(domain)) return false;
  const name = (domainWithoutSuffix ?? '').replaceAll('-', '');
  return (
    host.endsWith('.onion') || CRIMINAL_TOOLS.some((word) => name.includes(word)) || impersonates(host, domain, name)
  );
}
