// Classifies a line by its effects. One that runs no project code gets slightly wider limits.
import type { Effect, RunEffect } from '../../shared/effect.ts';
import { commandsIn } from './placement.ts';

export interface LineKind {
  /** It runs only tools that touch nothing but what it names. */
  isFixed: boolean;
  /** It may write installed packages. */
  writesPackages: boolean;
  /** It only makes git record a branch, a remote or a setting that the chain has judged. */
  writesGitSettings: boolean;
  /** It could make a path that gives control without naming it. */
  needsPlaceholders: boolean;
  /** The targets of its copies, moves and links, which act differently on a path that exists. */
  targets: string[];
  /** It runs a git command that does more than read. */
  recordsInGit: boolean;
}

const PACKAGES = /\/(node_modules|\.?venv|site-packages)\//;
const NOTE_SETTINGS = ['branch', 'checkout', 'config', 'remote', 'switch'];
/** These write no file of the checkout. `clean` would fail on a placeholder. */
const MAKE_NO_FILES = ['branch', 'clean', 'config', 'remote'];

const isFixedTool = (effect: Effect) =>
  !effect.opaque &&
  (effect.permissionType !== 'CommandLine' ||
    (!effect.runsProjectCode && ['free', 'reads', 'edits'].includes(effect.nature)));

export const changesRepository = ({ words, nature }: RunEffect) => words[0] === 'git' && nature !== 'reads';

const writesOf = (effects: readonly Effect[], programs: RegExp) =>
  effects.flatMap(({ access, resource, via }) =>
    access === 'write' && programs.test(via?.words[0] ?? '') ? resource : [],
  );

function targetsIn(effects: readonly Effect[]): string[] {
  const folders = writesOf(effects, /^mkdir$/);
  return writesOf(effects, /^(cp|mv|ln|install)$/).filter((path) => !folders.includes(path));
}

function gitCommand(effect: Effect): string {
  if (effect.permissionType !== 'CommandLine' || effect.opaque || effect.runsProjectCode) return '';
  const isPlain = effect.words[0] === 'git' && effect.sensitive !== 'runs_program';
  return (isPlain && effect.loose.subcommands?.[0]?.[0]) || '';
}

/** Without effects, nothing is known of the line. */
export function lineKind(effects?: readonly Effect[]): LineKind {
  const others = effects?.filter((effect) => !isFixedTool(effect)).map(gitCommand) ?? [''];
  const isFixed = others.length === 0;
  const writesFiles = effects?.some(
    (effect) => effect.permissionType === 'FileAccess' && effect.access === 'write' && effect.via?.words[0] !== 'git',
  );
  return {
    isFixed,
    writesPackages:
      !isFixed || (effects ?? []).some(({ access, resource }) => access === 'write' && PACKAGES.test(resource)),
    // A checkout could bring a link to the settings, for another part of the line to write through.
    writesGitSettings: !isFixed && !writesFiles && others.every((command) => NOTE_SETTINGS.includes(command)),
    targets: targetsIn(effects ?? []),
    recordsInGit: commandsIn(effects ?? []).some(changesRepository),
    needsPlaceholders: !others.every((command) => MAKE_NO_FILES.includes(command)),
  };
}
