// Turns what a model asks the sandbox for into effects, so that the chain and the person decide on it.
import type { Effect, NameEffect, RunEffect } from '../../shared/effect.ts';
import { GIFT, giftName, type Gift } from '../../shared/gifts.ts';
import { isWithin } from '../../shared/paths.ts';
import type { Clause } from '../chain/situation.ts';
import { pathEffects } from '../effects/files.ts';
import type { Place } from '../effects/place.ts';
import { askedFor, type AskedFor } from './asking.ts';
import { changesRepository } from './line-kind.ts';
import { commandsIn } from './placement.ts';

const NAMED_CODE = ['runs', 'runs_task', 'runs_script', 'runs_package', 'installs'];

interface Task {
  /** The commands of the line, without the harmless ones that follow its last piece of project code. */
  text: string;
  /** The line names the task or script that it runs, so an answer can be remembered. False for inline code. */
  isNamed: boolean;
}

/** Whether a command could print, copy or commit a secret file without naming it. */
const mayPassSecretOn = (command: RunEffect, effects: readonly Effect[]) =>
  Boolean(command.opaque) ||
  changesRepository(command) ||
  effects.some(
    (effect) =>
      effect.via === command &&
      effect.permissionType === 'FileAccess' &&
      !effect.namesOnly &&
      Boolean(effect.tree ?? effect.opaque ?? effect.sensitive),
  );

function taskOf(line: string, effects: readonly Effect[]): Task {
  const judged = commandsIn(effects).filter(({ nature, opaque }) => nature !== 'free' || opaque);
  const code = judged.filter(({ runsProjectCode }) => runsProjectCode);
  const matters = (command: RunEffect) => Boolean(command.runsProjectCode) || mayPassSecretOn(command, effects);
  const commands = code.length > 0 ? judged.slice(0, judged.findLastIndex(matters) + 1) : judged;
  const isNamed = ({ summary, opaque, sensitive, words, literalWords }: RunEffect) =>
    NAMED_CODE.includes(summary) && !opaque && !sensitive && literalWords === words.length;
  const takesInput = line
    .replace(/^(\s*#[^\n]*)+/, '')
    .replace(/<\s*\/dev\/null/g, '')
    .includes('<');
  return {
    text: commands.map(({ resource }) => resource).join('; '),
    isNamed: code.length > 0 && code.every(isNamed) && !takesInput,
  };
}

/** A secret is given to one task. A rule for the file itself would give it to every command and tool. */
const gift = (named: Gift, { text, isNamed }: Task, gives = named): NameEffect => ({
  permissionType: 'Function',
  resource: giftName(named, text),
  summary: 'gets_secret',
  sensitive: 'secret',
  onceOnly: isNamed ? undefined : true,
  isRequested: true,
  gives,
});

function effectsOfAsking({ paths, variables }: AskedFor, task: Task, root: string, place: Place): Effect[] {
  const files = paths.flatMap(({ path, access }) => pathEffects(path, { access }, place));
  return [
    ...variables.map((variable) => gift({ variable }, task)),
    ...files.flatMap((file): Effect[] => {
      if (file.sensitive !== 'secret') return [{ ...file, isRequested: true }];
      const { resource: path, access } = file;
      const name = isWithin(path, root) ? `.${path.slice(root.length)}` : path;
      // The file is listed too, without needing an allow, so that a deny of it still holds.
      const deniable = { ...file, sensitive: undefined, speculative: true };
      return [deniable, gift({ path: name, access }, task, { path, access })];
    }),
  ];
}

/**
 * `asked` is what the line's comments ask for. `earlier` is what was given to the same task before, which counts
 * only if the chain still allows it.
 */
export function requestedEffects(
  line: string,
  effects: readonly Effect[],
  clauses: () => readonly Clause[],
  root: string,
  place: Place,
) {
  const task = taskOf(line, effects);
  const asked = effectsOfAsking(askedFor(line), task, root, place);
  const ending = ` to ${task.text}`;
  const given = (task.isNamed ? clauses() : []).flatMap(({ pattern }) =>
    'name' in pattern && pattern.name.startsWith(GIFT) && pattern.name.endsWith(ending)
      ? pattern.name.slice(GIFT.length, -ending.length)
      : [],
  );
  const earlier = [...new Set(given)]
    .map((what) => effectsOfAsking(askedFor(`# assent: needs ${what}`), task, root, { ...place, cwd: root }))
    .filter((group) => !asked.some(({ resource }) => resource === group.at(-1)?.resource));
  return { asked, earlier };
}
