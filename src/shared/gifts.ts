// A gift is a path or a variable that one confined command gets. Rules and the log name it as a function.
import { msg, translate, type Message } from './messages/index.ts';
import type { Access } from './permission.ts';

export const GIFT = 'sandbox:give ';

export type Gift = { variable: string } | { path: string; access: Access };

export function giftName(gift: Gift, command: string): string {
  const what = 'variable' in gift ? `$${gift.variable}` : `${gift.access === 'write' ? 'write:' : ''}"${gift.path}"`;
  return `${GIFT}${what} to ${command}`;
}

const NAME = /^sandbox:give (?:\$(\w+)|(write:)?"(.+?)") to (.+)$/s;

function giftSentence(resource: string): Message | undefined {
  const [, name, writes, path = '', command] = NAME.exec(resource) ?? [];
  if (command === undefined) return undefined;
  if (name) return msg('confinement.givesVariable', { name, command });
  return msg(writes ? 'confinement.givesWriting' : 'confinement.givesReading', { path, command });
}

/** A resource or a rule's prefix as a person should read it: a gift as a sentence, and anything else as it is. */
export function readable(permissionType: string, resource: string, language: string): string {
  const sentence = permissionType === 'Function' && giftSentence(resource);
  return sentence ? translate(sentence, language) : resource;
}
