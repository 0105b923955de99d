// Turns the history of each path into the steps of an undo. Pure.
import { parentOf } from '../../shared/paths.ts';
import type { CannotUndo, Conflict, UndoFile } from '../../shared/undo.ts';
import type { History } from './attribution.ts';
import { isGitBookkeeping, isGitObject, isGitPath } from './git-files.ts';
import { changeOf, kindOf } from './history.ts';
import type { Restoration } from './restore.ts';
import { copyWithoutTokens, isFolder, notRecorded, type Entry } from './trees.ts';

export interface Step extends Restoration {
  conflict?: Conflict;
  isAssumed?: boolean;
  /** It is not shown, since it follows from other steps or holds nobody's work. */
  isHidden?: boolean;
  /** This step runs only if the step for that path runs. */
  follows?: string;
}

export interface Plan {
  steps: Step[];
  cannotUndo: CannotUndo[];
}

export interface Disk {
  read(root: string, path: string): { entry?: Entry; state: string };
  list(folder: string): string[];
}

function* foldersAbove(path: string) {
  for (let folder = parentOf(path); folder !== parentOf(folder); folder = parentOf(folder)) yield folder;
}

/** A repository that the session created is removed whole or not at all, since later commits may need any of it. */
function joinNewRepositories(steps: Map<string, Step>, disk: Disk) {
  const isNewRepository = (step?: Step): step is Step =>
    isFolder(step?.current) && !step.target && isGitPath(step.root, step.path) && steps.has(`${step.path}/objects`);
  for (const step of steps.values()) {
    if (!isGitPath(step.root, step.path)) continue;
    const repository = [step.path, ...foldersAbove(step.path)].map((each) => steps.get(each)).findLast(isNewRepository);
    if (!repository) continue;
    const holdsMore =
      isFolder(step.current) &&
      disk
        .list(step.path)
        .some((name) => !steps.has(`${step.path}/${name}`) && !isGitBookkeeping(`${step.path}/${name}`));
    if (!isGitBookkeeping(step.path))
      repository.conflict ??= step.conflict ?? (holdsMore ? 'changed_since' : undefined);
    if (step !== repository) Object.assign(step, { follows: repository.path, isHidden: true, conflict: undefined });
  }
}

/** Git's objects are only ever put back. Its bookkeeping is restored unless somebody else has written it since. */
function settleGitFiles(steps: Map<string, Step>) {
  for (const step of steps.values()) {
    if (step.follows || !isGitPath(step.root, step.path)) continue;
    const isObject = isGitObject(step.path);
    if (!isObject && !isGitBookkeeping(step.path)) continue;
    if (isObject ? !step.target : step.conflict && step.current) steps.delete(step.path);
    else Object.assign(step, { isHidden: true, conflict: undefined });
  }
}

export function planUndo(histories: ReadonlyMap<string, History>, disk: Disk): Plan {
  const steps = new Map<string, Step>();
  const cannotUndo: CannotUndo[] = [];
  for (const [path, { root, target, targetState, last, lastState, conflict, isAssumed }] of histories) {
    // Never delete a file that has no copy: it may be a secret or a large file that the session only moved.
    const missing = target ? notRecorded(target) : notRecorded(last);
    if (missing && targetState !== lastState) cannotUndo.push({ kind: missing, what: path });
    const copy = copyWithoutTokens(target);
    if (copy && !disk.read(root, path).entry) steps.set(path, { root, path, target: copy, conflict });
    if (missing || (targetState === lastState && !conflict)) continue;

    const { entry: current, state } = disk.read(root, path);
    if (state === targetState) continue;
    const reason = notRecorded(current);
    if (reason && !target) cannotUndo.push({ kind: reason, what: path });
    else {
      const since = state === lastState || (isFolder(current) && notRecorded(last)) ? undefined : 'changed_since';
      steps.set(path, {
        root,
        path,
        current,
        target,
        isAssumed,
        conflict: reason ? 'not_recorded' : (since ?? conflict),
      });
    }
  }
  joinNewRepositories(steps, disk);
  const parents = new Set([...steps.values()].filter(({ follows }) => !follows).map(({ path }) => parentOf(path)));
  settleGitFiles(steps);
  for (const step of steps.values()) {
    const onlyFolder = isFolder(step.current ?? step.target) && !(step.current && step.target);
    if (onlyFolder && parents.has(step.path)) step.isHidden = true;
  }
  return { steps: [...steps.values()].sort((a, b) => (a.path < b.path ? -1 : 1)), cannotUndo };
}

/** The steps to take, given the conflicts that the person chose to overwrite and the other files that they keep. */
export function chosenSteps(steps: Step[], overwrite: ReadonlySet<string>, keep: ReadonlySet<string>): Step[] {
  const isKept = (path: string) => keep.size > 0 && [path, ...foldersAbove(path)].some((each) => keep.has(each));
  const isTaken = ({ path, conflict }: Step) => !isKept(path) && (!conflict || overwrite.has(path));
  const taken = new Set(steps.filter(isTaken).map(({ path }) => path));
  const needed = new Set([...taken].flatMap((path) => [...foldersAbove(path)]));
  return steps.filter(
    ({ path, follows, isHidden }) => taken.has(follows ?? path) || (isHidden && !follows && needed.has(path)),
  );
}

export const shownFiles = (steps: Step[]): UndoFile[] =>
  steps
    .filter(({ isHidden }) => !isHidden)
    .map(({ root, path, current, target, conflict, isAssumed }) => ({
      path,
      change: changeOf(current, target),
      kind: kindOf(target ?? current),
      isGit: isGitPath(root, path),
      conflict,
      isAssumed: (isAssumed && !conflict) || undefined,
    }));
