import { parse } from 'unbash';
import { invalid } from '../../../shared/errors.ts';

/** The words of a rule's prefix, which must be one plain command. */
export function wordsOfPrefix(text: string, home: string): string[] {
  const script = parse(text);
  const command = script.commands[0]?.command;
  if (
    script.errors?.length ||
    script.commands.length !== 1 ||
    command?.type !== 'Command' ||
    !command.name ||
    command.redirects.length > 0
  ) {
    throw invalid(`"${text}" is not one plain command. Write a rule for each command, such as "git push".`);
  }
  return [command.name, ...command.args].map((word) =>
    word.type === 'Word' ? (/^~(\/|$)/.test(word.text) ? home + word.value.slice(1) : word.value) : word.text,
  );
}
