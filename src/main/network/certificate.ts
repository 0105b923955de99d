import { X509Certificate, createPrivateKey } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import type { Deployment } from '../../shared/deployment.ts';
import { invalid, messageOf } from '../../shared/errors.ts';

const MOST_BYTES = 1024 * 1024;

export interface Certificate {
  cert: string;
  key: string;
  parsed: X509Certificate;
}

function readPem<Parsed>(file: string, what: string, parse: (text: string) => Parsed): [string, Parsed] {
  let text: string;
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MOST_BYTES) throw new Error('it is not a file of at most 1 MiB');
    text = new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw invalid(`${file} cannot be read: ${messageOf(error)}`);
  }
  try {
    return [text, parse(text)];
  } catch {
    throw invalid(`${file} is not ${what}. It must be PEM, saved as UTF-8, with "-----BEGIN" at the start of a line.`);
  }
}

export const readCertificateFile = (file: string) =>
  readPem(file, 'a certificate', (text) => new X509Certificate(text));

/** Nothing where the deployment has none. */
export function readCertificate({ certFile, keyFile }: Deployment, now: number): Certificate | undefined {
  if (!certFile) return undefined;
  const [cert, parsed] = readCertificateFile(certFile);
  const [key, privateKey] = readPem(keyFile, 'a private key without a passphrase', createPrivateKey);
  if (!parsed.checkPrivateKey(privateKey))
    throw invalid(`${keyFile} is not the key of the certificate in ${certFile}.`);
  if (parsed.validToDate.getTime() <= now) throw invalid(`${certFile} expired on ${parsed.validTo}. Renew it.`);
  return { cert, key, parsed };
}
