import { parse } from 'unbash';
import { invalid } from '../../../shared/errors.ts';
import { quoteWords } from '../../../shared/quoting.ts';
import { isAssignment } from '../../chain/matching.ts';
import { literal } from '../argument.ts';
import { isHarmlessAssignment } from './variables.ts';

/** Commands are matched without these, so a rule that began with one could never match. */
const LOOKED_THROUGH =
  /^(?:git (?:-C \S+|--no-pager)|g?timeout \d\S*|env(?: \w+=\S*)*|nohup|time|command|xargs) (?=[a-z])/;

function isHarmless(word: string): boolean {
  const cut = word.indexOf('=');
  return isAssignment(word) && isHarmlessAssignment(word.slice(0, cut), literal(word.slice(cut + 1)));
}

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
  const [assignments, argv] = [command.prefix, [command.name, ...command.args]].map((words) =>
    words.map((word) => {
      if (word.type === 'Assignment') return `${word.name}=${word.value.type === 'Word' ? word.value.value : '…'}`;
      return word.type !== 'Word' ? '' : /^~(\/|$)/.test(word.text) ? home + word.value.slice(1) : word.value;
    }),
  ) as [string[], string[]];

  const written = quoteWords(argv);
  if (LOOKED_THROUGH.test(written)) {
    const plain = written.replace(LOOKED_THROUGH, argv[0] === 'git' ? 'git ' : '');
    throw invalid(`Assent looks through wrappers and "git -C", so this would never match. Write it as "${plain}".`);
  }
  return [...assignments.filter((word) => !isHarmless(word)), ...argv];
}
