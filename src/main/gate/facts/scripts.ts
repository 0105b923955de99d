// The script behind a task's name, in `package.json`, a makefile or a justfile.
import { z } from 'zod';
import type { QuestionFact } from '../../../shared/approval.ts';
import type { RunEffect } from '../../../shared/effect.ts';
import { parentOf } from '../../../shared/paths.ts';
import type { Disk, Machine } from '../../effects/machine.ts';
import { absolutePath, joinPath } from '../../effects/paths.ts';
import { commandOf, flagValue, jsonAt, textAt } from './reading.ts';

const MOST_SCRIPTS = 8;
const MOST_PACKAGES = 300;

const Package = z.object({ name: z.string().optional(), scripts: z.record(z.string(), z.string()).optional() });

/** Without `run`, these are the package manager's own commands whatever the scripts are called. */
const BUILT_IN: Partial<Record<string, RegExp>> = {
  npm: /^(?!(test|start|stop|restart)$)/,
  pnpm: /^(add|audit|deploy|dlx|exec|fetch|i|import|init|install|link|list|pack|patch|prune|publish|rebuild|remove|setup|store|update|why)$/,
  yarn: /^(add|audit|check|config|dlx|exec|info|init|install|link|list|pack|publish|remove|up|upgrade|version|why|workspaces?)$/,
  bun: /^(add|build|create|i|init|install|link|pm|publish|remove|test|update|x)$/,
};
const PACKAGE_FLAGS = ['--filter', '-F', '--workspace'];
const QUIET_FLAG = /^(-s|--silent|--if-present)$/;
const CALLED_SCRIPT = /\b(?:npm|pnpm|yarn|bun)(?: run)? ([\w:.-]+)/g;

function nearest(names: string[], folder: string, disk: Disk): string | undefined {
  const found = names.map((name) => joinPath(folder, name)).find((path) => disk.kind(path));
  return found ?? (parentOf(folder) === folder ? undefined : nearest(names, parentOf(folder), disk));
}

function workspaceFile(name: string, root: string, disk: Disk): string | undefined {
  const inside = (folder: string) =>
    disk
      .list(folder)
      .flatMap((each) =>
        each.kind === 'folder' && !/^(\.|node_modules)/.test(each.name) ? joinPath(folder, each.name) : [],
      );
  const folders = inside(root)
    .slice(0, MOST_PACKAGES)
    .flatMap((folder) => [folder, ...inside(folder)]);
  const files = folders.slice(0, MOST_PACKAGES).map((folder) => joinPath(folder, 'package.json'));
  const named = files.filter((file) => jsonAt(file, Package, disk)?.name === name);
  return named.length === 1 ? named[0] : undefined;
}

function packageScripts(program: string, args: string[], cwd: string, disk: Disk): QuestionFact[] {
  const workspace = flagValue(args, ...PACKAGE_FLAGS);
  const words = args.filter(
    (word, at) =>
      !QUIET_FLAG.test(word) && ![word.split('=')[0], args[at - 1]].some((each) => PACKAGE_FLAGS.includes(each ?? '')),
  );
  const isRun = words[0] === 'run' || words[0] === 'run-script';
  const [name = '', ...rest] = words.slice(Number(isRun));
  // npm takes its own flags after the name too, and these choose another package.
  const isElsewhere = program === 'npm' && rest.some((word) => /^(-w|-ws|--workspaces|--prefix)(=|$)/.test(word));
  const own = nearest(['package.json'], cwd, disk);
  if (!own || isElsewhere || (!isRun && BUILT_IN[program]?.test(name))) return [];
  const source = workspace === undefined ? own : workspaceFile(workspace, parentOf(own), disk);
  const scripts = new Map(Object.entries((source && jsonAt(source, Package, disk)?.scripts) || {}));

  const names = new Set<string>();
  const add = (each: string) =>
    [`pre${each}`, each, `post${each}`].forEach((one) => scripts.has(each) && scripts.has(one) && names.add(one));
  add(name);
  for (const each of names) for (const [, called = ''] of scripts.get(each)?.matchAll(CALLED_SCRIPT) ?? []) add(called);
  const text = [...names].map((each) => `${each}: ${scripts.get(each)}`).join('\n');
  return text ? [{ kind: 'script', text, source }] : [];
}

/** A rule's first line, then its indented lines. `:=` is an assignment. */
const RECIPE = /^@?([^\s#:=][^#:\n]*):(?!:?=)(.*)(?:\n(?:[ \t].*|#.*|(?=\n)))*/gm;

/** The named recipes, or else the first, and those that they depend on. */
function recipes(source: string | undefined, wanted: string[], isJust: boolean, disk: Disk): QuestionFact[] {
  const all = [...(source ? textAt(source, disk) : '').replaceAll('\r', '').matchAll(RECIPE)].map(
    ([text, head = '', needs = '']) => ({
      names: head
        .trim()
        .split(/\s+/)
        .slice(0, isJust ? 1 : undefined),
      needs: needs.split(/[\s()]+/),
      text: text.trimEnd(),
    }),
  );
  const first = all
    .flatMap(({ names }) => (names.join().includes('=') ? [] : names))
    .find((name) => !/^\.|%/.test(name));
  const shown = new Set(
    all.filter(({ names }) => names.some((name) => (wanted.length > 0 ? wanted.includes(name) : name === first))),
  );
  for (const { needs } of shown) {
    if (shown.size >= MOST_SCRIPTS) break;
    for (const each of all) if (each.names.some((name) => needs.includes(name))) shown.add(each);
  }
  return shown.size > 0 ? [{ kind: 'script', text: [...shown].map(({ text }) => text).join('\n'), source }] : [];
}

export function scriptFacts(command: RunEffect, { disk }: Machine): QuestionFact[] {
  const [[program, args], { cwd }] = [commandOf(command), command];
  if (!cwd) return [];
  if (BUILT_IN[program]) return packageScripts(program, args, cwd, disk);
  if (!/^(g?make|just)$/.test(program)) return [];

  const isJust = program === 'just';
  if (isJust && flagValue(args, '-d', '--working-directory') !== undefined) return [];
  const file = flagValue(args, '-f', '--file', '--makefile', '--justfile');
  const folder = flagValue(args, '-C', '--directory');
  const wanted = args.filter((word) => !/^-|=|^\d+$/.test(word) && word !== file && word !== folder);
  const usual = isJust
    ? nearest(['justfile', 'Justfile', '.justfile'], cwd, disk)
    : ['GNUmakefile', 'makefile', 'Makefile'].map((name) => joinPath(cwd, name)).find((path) => disk.kind(path));
  return recipes(file ? absolutePath(file, cwd) : usual, wanted, isJust, disk);
}
