import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { Bind, Deployment, Exposure, Mode } from '../../../shared/deployment.ts';
import { parseInput } from '../../../shared/input.ts';

export interface DeploymentOptions extends Partial<
  Pick<Deployment, 'mode' | 'exposure' | 'bind' | 'address' | 'publicUrl'>
> {
  cert?: string;
  key?: string;
  proxy?: string[];
  allowHost?: string[];
}

const fullPath = (path: string) => path && resolve(path);
const collect = (text: string, earlier: string[] = []) => [...earlier, ...text.split(',').filter(Boolean)];

export const withDeploymentOptions = (command: Command) =>
  command
    .addOption(new Option('--mode <mode>', 'authenticated has people sign in').choices(Mode.options))
    .addOption(new Option('--exposure <exposure>', 'public is reachable from the internet').choices(Exposure.options))
    .addOption(new Option('--bind <bind>', 'where to listen').choices(Bind.options))
    .option('--address <ip>', 'what --bind custom listens on')
    .option('--cert <file>', 'a certificate with its chain, as PEM', fullPath)
    .option('--key <file>', "the certificate's private key", fullPath)
    .option('--proxy <ip>', 'the address or range of a proxy that ends TLS; may be repeated', collect)
    .option('--public-url <url>', 'the https address that people open')
    .option('--allow-host <name>', 'another name to answer to; may be repeated', collect);

/** Returns only the options that were given. An empty value clears a saved one. */
export function deploymentChanges(options: DeploymentOptions): Partial<Deployment> {
  const { mode, exposure, bind, publicUrl, cert, key, proxy, allowHost } = options;
  const address = options.address ?? (bind && bind !== 'custom' ? '' : undefined);
  const all = {
    mode,
    exposure,
    bind,
    address,
    publicUrl,
    certFile: cert,
    keyFile: key,
    proxies: proxy,
    allowedHosts: allowHost,
  };
  const given = Object.entries(all).filter(([, value]) => value !== undefined);
  return parseInput(Deployment.partial(), Object.fromEntries(given));
}
