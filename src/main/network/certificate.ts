import { X509Certificate, createPrivateKey } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import type { Deployment } from '../../shared/deployment.ts';
import { invalid, localizedOf } from '../../shared/errors.ts';
import { msg, type Message } from '../../shared/messages/index.ts';

const MOST_BYTES = 1024 * 1024;

export interface Certificate {
  cert: string;
  key: string;
  parsed: X509Certificate;
}

function readPem<Parsed>(file: string, what: Message, parse: (text: string) => Parsed): [string, Parsed] {
  let text: string;
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MOST_BYTES) throw invalid(msg('error.system.notSmallFile'));
    text = new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw invalid(msg('error.system.unreadable', { file, cause: localizedOf(error) }));
  }
  try {
    return [text, parse(text)];
  } catch {
    throw invalid(msg('error.system.notPem', { file, what }));
  }
}

export const readCertificateFile = (file: string) =>
  readPem(file, msg('error.system.certificate'), (text) => new X509Certificate(text));

/** Undefined if the deployment has no certificate. */
export function readCertificate({ certFile, keyFile }: Deployment, now: number): Certificate | undefined {
  if (!certFile) return undefined;
  const [cert, parsed] = readCertificateFile(certFile);
  const [key, privateKey] = readPem(keyFile, msg('error.system.privateKey'), createPrivateKey);
  if (!parsed.checkPrivateKey(privateKey)) throw invalid(msg('error.system.keyMismatch', { keyFile, certFile }));
  if (parsed.validToDate.getTime() <= now)
    throw invalid(
      msg('error.system.certificateExpired', { file: certFile, date: parsed.validToDate.toISOString().slice(0, 10) }),
    );
  return { cert, key, parsed };
}
