import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatAddress, parseAddress } from '../../effects/addresses.ts';

const VARIABLE =
  /^(npm_config_registry|yarn_(npm_)?registry(_server)?|corepack_npm_registry|(pip|uv)_(extra_)?index_url|uv_(default_)?index|goproxy|cargo_registries_\w+_index)$/i;

/** The settings files in the home folder, and the lines in each that name a registry. */
const SETTINGS: [files: string[], line: RegExp][] = [
  [['.npmrc', '.config/pnpm/rc', '.yarnrc'], /^\s*"?(@[^:\s]+:)?registry\b/],
  [['.yarnrc.yml'], /^\s*npmRegistryServer:/],
  [
    ['.config/pip/pip.conf', '.pip/pip.conf', 'Library/Application Support/pip/pip.conf'],
    /^\s*(extra-)?index[-_]url\b/,
  ],
  [['.config/uv/uv.toml'], /^\s*((extra-)?index-)?url\b/],
  [['.cargo/config.toml', '.cargo/config'], /^\s*(registry|index)\b/],
  [['.config/go/env', 'Library/Application Support/go/env'], /^GOPROXY=/],
];

/** A registry index kept in git lies on a host that takes anyone's uploads. */
const CODE_HOSTS = /(^|\.)(github\.com|gitlab\.com|bitbucket\.org|gitee\.com)$/;

function linesOf(path: string): string[] {
  try {
    return readFileSync(path, 'utf8').split('\n');
  } catch {
    return [];
  }
}

/**
 * The `host:port` of each package registry that the person has configured. A project's own settings do not count,
 * since confined code could name any host there.
 */
export function ownRegistries(home: string, environment: NodeJS.ProcessEnv): Set<string> {
  const settings = [
    ...Object.entries(environment).flatMap(([name, value = '']) => (VARIABLE.test(name) ? [value] : [])),
    ...SETTINGS.flatMap(([files, line]) =>
      files.flatMap((file) => linesOf(join(home, file))).filter((each) => line.test(each)),
    ),
  ];
  const urls = settings.flatMap((setting) => setting.replace(/\s[#;].*/, '').match(/https?:\/\/[^\s"',|]+/g) ?? []);
  return new Set(
    urls.flatMap((url) => {
      const address = parseAddress(url);
      return address && !CODE_HOSTS.test(address.host) ? [formatAddress({ ...address, path: '' }, address.port)] : [];
    }),
  );
}
