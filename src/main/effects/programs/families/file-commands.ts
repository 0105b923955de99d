import { baseName, mayBeWithin, parentOf, segmentsOf } from '../../../../shared/paths.ts';
import { after, literal, type Argument } from '../../argument.ts';
import { relocationsNear } from '../../file-danger.ts';
import { globMatches } from '../../globs.ts';
import { scanFolder } from '../../place.ts';
import { isBuildName, namesInRepository } from '../../repository/build-output.ts';
import { gainsControl, isSecret } from '../../sensitive-paths.ts';
import type { Invocation } from '../invocation.ts';
import { CONFIGURES, DESTROYS, NOT_UNDERSTOOD, type Family, type Role } from '../program.ts';

/** Limits the names times the folders that one command is judged for, which keeps the judgement quick. */
const MOST_COPIES = 500;

function holdsLinks(call: Invocation, source: Argument): boolean {
  const folder = call.folderAt({
    ...source,
    isGlob: false,
    text: source.isGlob ? source.text.replace(/[^/]*[*?].*/s, '') : source.text,
  });
  const finds = folder ? scanFolder(folder, { hidden: true, names: [], followsLinks: true }, call.place) : undefined;
  return !finds?.isComplete || finds.links.length > 0;
}

function holdsControlFiles(call: Invocation, target: Argument, name: string): boolean {
  const folder = call.folderAt(target);
  const relocations = folder ? relocationsNear(folder, 'write', call.place) : [];
  return gainsControl(`/project/${name}`) || relocations.some(({ path }) => mayBeWithin(path, `${folder}/${name}`));
}

/** The paths on the disk that a wildcard matches. */
function matchesOf(call: Invocation, word: Argument): string[] {
  const { machine, dialect } = call.place;
  const path = word.isGlob && !word.computed ? call.folderAt({ ...word, isGlob: false }) : undefined;
  if (!path || !/[*?]/.test(path)) return [];
  const cut = path.lastIndexOf('/', path.search(/[*?]/));
  const glob = { folder: path.slice(0, cut + 1), names: segmentsOf(path.slice(cut)), isWindows: dialect === 'native' };
  return globMatches(glob, machine.disk) ?? [];
}

function writeTarget(call: Invocation, sources: Argument[], target: Argument, targetRole: Role) {
  const { machine, dialect } = call.place;
  const slashed = ({ text }: Argument) => (dialect ? text.replaceAll('\\', '/') : text);
  const kind = machine.disk.kind(call.folderAt(target) ?? '');
  const isFolder =
    !call.has('-T') &&
    (call.has('-t') || kind === 'folder' || sources.length > 1 || /(^|\/)\.{0,2}$/.test(slashed(target)));
  const inside = (source: Argument): Argument =>
    source.computed || target.computed
      ? { text: `${target.text}/…`, computed: { lead: '', origin: { kind: 'unknown' } } }
      : {
          text: `${target.text}/${baseName(slashed(source).replace(/\/+$/, ''))}`,
          isGlob: [source, target].some(({ isGlob }) => isGlob),
        };
  if (!isFolder) call.touch(targetRole, target);
  // The target may have become a folder earlier on the line.
  if (
    isFolder ||
    (kind === undefined && call.line.effects.some((effect) => effect.access === 'write' && effect.via !== call.effect))
  ) {
    for (const source of sources) call.touch(targetRole, inside(source));
  } else if (kind === undefined && !call.has('-T') && (dialect ?? !machine.isLocal)) {
    // On another machine or a share, it may be a folder already.
    for (const source of sources) call.guessWrite(inside(source));
  }
  const matched = isFolder && !target.computed ? sources.flatMap((source) => matchesOf(call, source)) : [];
  for (const name of matched.map(baseName)) {
    if (holdsControlFiles(call, target, name) || gainsControl(`${call.folderAt(target)}/${name}`))
      call.touch(targetRole, { ...target, text: `${target.text}/${name}` });
  }
  // `cp -r other/. .` copies the folder's entries straight into the target.
  for (const source of targetRole === 'writeTree' && !target.computed ? sources : []) {
    const emptied = call.has('-T') || /(^|\/)\.$|\/$/.test(slashed(source)) ? call.folderAt(source) : undefined;
    for (const { name } of emptied ? call.place.machine.disk.list(emptied) : [])
      if (holdsControlFiles(call, target, name)) call.touch(targetRole, { ...target, text: `${target.text}/${name}` });
  }
}

/** The folders and links that a wildcard matches, which are judged one by one since the new files are not in them yet. */
function matchingTargets(call: Invocation, sources: Argument[], target: Argument): Argument[] {
  const { disk } = call.place.machine;
  const matches = sources.length > 0 ? matchesOf(call, target).filter((path) => disk.kind(path) !== 'file') : [];
  const namesIn = (source: Argument) =>
    1 + matchesOf(call, source).length + disk.list(call.folderAt(source) ?? '').length;
  const names = matches.length > 1 ? sources.reduce((sum, source) => sum + namesIn(source), 0) : 0;
  if (names * matches.length <= MOST_COPIES) return matches.map(literal);
  call.set(NOT_UNDERSTOOD);
  return [];
}

/** `cp`, `mv` and similar: uses each source, and writes to the target or into it. */
function transfer(call: Invocation, sourceRoles: Role[], targetRole: Role) {
  const [folder] = call.values('-t');
  const target = folder ?? call.operands.at(-1);
  const sources = folder ? call.operands : call.operands.slice(0, -1);
  call.set({ operands: ['text'] });
  if (!target) return;
  for (const source of sources) for (const role of sourceRoles) call.touch(role, source);
  for (const each of [target, ...matchingTargets(call, sources, target)]) writeTarget(call, sources, each, targetRole);
  // Links are copied with the folder, and are not on the disk at their new place yet.
  if (targetRole === 'writeTree' && sources.some((source) => holdsLinks(call, source))) call.line.hasLinked = true;
  return { sources, target };
}

const ENV_FILE = /^\.env(\.[\w-]+){0,2}$/;

/** `cp .env.example .env` makes a new file from one that holds no secret. */
function isNewEnvFile(call: Invocation): boolean {
  const [source, target, other] = call.operands.map((operand) => call.folderAt(operand));
  const { disk, isLocal } = call.place.machine;
  if (!source || !target || other || call.operands.length > 2 || call.has('-t') || !isLocal || call.followsWrite)
    return false;
  const isSample = ENV_FILE.test(baseName(source)) && !isSecret(source) && disk.kind(source) === 'file';
  return isSample && ENV_FILE.test(baseName(target)) && parentOf(source) === parentOf(target) && !disk.kind(target);
}

function copy(call: Invocation) {
  const isNew = isNewEnvFile(call);
  const earlier = call.line.effects.length;
  // BSD's `-r`, unlike `-R`, copies the files that links lead to.
  const followsLinks = call.flags.some(({ source }) => /^-[A-Za-z]*r/.test(source[0]?.text ?? ''));
  if (call.has('-r', '-a')) transfer(call, [followsLinks ? 'searchLinks' : 'search'], 'writeTree');
  else transfer(call, ['read'], 'write');
  for (const effect of isNew ? call.line.effects.slice(earlier) : [])
    if (effect.summary === 'writes_secret') Object.assign(effect, { sensitive: undefined, summary: 'writes_file' });
}

const isScratch = (call: Invocation, path: Argument) =>
  call.place.isScratch(call.folderAt({ ...path, isGlob: false }) ?? '');

const isInBuildOutput = (call: Invocation, path: Argument) =>
  namesInRepository(call.folderAt({ ...path, isGlob: false }) ?? '/', call.place).some(isBuildName);

export const FILE_COMMANDS: Family = {
  mkdir: {
    hasBsdVersion: true,
    nature: 'edits',
    switches: '-p|--parents -v',
    options: '-m|--mode',
    operands: ['makeFolder'],
    examples: { 'mkdir -p a/b': 'edits write:a/b' },
  },
  touch: {
    hasBsdVersion: true,
    nature: 'edits',
    switches: '-a -c -m',
    options: '-d|--date -t -r',
    operands: ['write'],
    examples: {
      'touch a': 'edits write:a',
      'touch a -r ../blog/b': 'edits write:a write:-r!gains_control write:~/blog/b',
    },
  },
  tee: {
    hasBsdVersion: true,
    nature: 'edits',
    switches: '-a|--append -i',
    operands: ['write'],
    examples: { 'tee -a ~/.bashrc': 'edits write:~/.bashrc!gains_control!once', 'tee /dev/null': 'edits' },
  },
  'rm unlink rmdir': {
    hasBsdVersion: true,
    nature: 'edits',
    switches: '-f|--force -i -I -v|--verbose -d|--dir',
    with: { '-r|-R|--recursive': { operands: ['deleteTree'] } },
    operands: ['delete'],
    examples: {
      'rm -f a': 'edits write:a',
      'rm a -f': 'edits write:a',
      'rm -rf /tmp/build': 'edits write:/tmp/build',
      'rm -rf dist': 'edits!destroys_work write:dist!destroys_work',
      'rm *.log': 'edits!destroys_work write:.!destroys_work',
      'rm -rf /tmp/*': 'edits!destroys_work write:/tmp!destroys_work',
      'rm -rf "$X"': 'other? write:$X?',
    },
  },
  cp: {
    hasBsdVersion: true,
    nature: 'edits',
    switches:
      '-f|--force -i -n|--no-clobber -p|--preserve -u|--update -v|--verbose -T|--no-target-directory -r|-R|--recursive -a|--archive',
    options: '-t|--target-directory',
    refine: copy,
    examples: {
      'cp a b': 'edits read:a write:b',
      'cp .env /tmp/x': 'edits read:.env!secret write:/tmp/x',
      'cp /tmp/pre-commit .git/hooks/': 'edits read:/tmp/pre-commit write:.git/hooks/pre-commit!gains_control!once',
      'cp -s a b': 'other read:a write:b',
    },
  },
  mv: {
    hasBsdVersion: true,
    nature: 'edits',
    switches: '-f|--force -i -n|--no-clobber -u -v|--verbose -T|--no-target-directory',
    options: '-t|--target-directory',
    refine(call) {
      // Under a folder's new name, the secrets in it may no longer be recognised.
      const moved = transfer(call, ['search', 'writeTree'], 'writeTree');
      // What is moved into scratch or build output can then be deleted unasked.
      const isOneFile = (path: Argument) =>
        !path.isGlob &&
        !call.line.hasMovedFolder &&
        (call.place.machine.disk.kind(call.folderAt(path) ?? '') ?? (/.\.\w+$/.test(path.text) && 'file')) === 'file';
      if (!moved?.sources.some((source) => !isScratch(call, source) && !isOneFile(source))) return;
      const isLost =
        isInBuildOutput(call, moved.target) && !moved.sources.every((source) => isInBuildOutput(call, source));
      if (isLost || isScratch(call, moved.target)) call.set(DESTROYS);
      call.line.hasMovedFolder = true;
    },
    examples: {
      'mv a.ts b.ts': 'edits search:a.ts write:a.ts write:b.ts',
      'mv src /tmp/x': 'other!destroys_work search:src write:src write:/tmp/x',
    },
  },
  'ln link': {
    hasBsdVersion: true,
    does: 'changes_files',
    keep: 'exact',
    options: '-t|--target-directory',
    refine(call) {
      transfer(call, ['read'], 'write');
      call.line.hasLinked = true;
    },
    examples: {
      'ln -s ~/.ssh/id_rsa a': 'other read:~/.ssh/id_rsa!secret write:a',
      'ln -s /etc e; cat e/hosts': 'other read:/etc write:e reads read:e/hosts?',
    },
  },
  install: {
    hasBsdVersion: true,
    does: 'changes_files',
    options: '-m -o -g -t|--target-directory',
    flags: { '--strip-program': 'program' },
    refine: (call) => transfer(call, ['read'], 'write'),
    examples: { 'install -m 755 a /usr/local/bin/a': 'other read:a write:/usr/local/bin/a!gains_control' },
  },
  chmod: {
    hasBsdVersion: true,
    nature: 'edits',
    switches: '-v -f -R|--recursive',
    operands: ['text', 'write'],
    refine(call) {
      const [mode, ...paths] = call.operands;
      if (call.has('-R'))
        call.set({ operands: ['text', 'writeTree'], ...(!paths.every((path) => isScratch(call, path)) && DESTROYS) });
      if (/^[\w,+=-]*[+=]\w*s[\w,+=-]*$|^0?[2-7]\d{3}$/.test(mode?.text ?? '')) call.set(CONFIGURES);
      // A mode such as `-x` was read as a flag, so the first operand is a path.
      if (call.hasUnlistedFlag) call.set({ operands: ['writeTree'] });
    },
    examples: {
      'chmod +x a.sh': 'edits write:a.sh',
      'chmod -x a.sh': 'other write:a.sh',
      'chmod -R 777 ~': 'other!destroys_work write:~',
      'chmod u+s a': 'other!gains_control write:a',
    },
  },
  'chown chgrp': {
    hasBsdVersion: true,
    does: 'changes_files',
    operands: ['text', 'write'],
    with: { '-R|--recursive': { ...DESTROYS, operands: ['text', 'writeTree'] } },
    examples: { 'chown -R a src': 'other!destroys_work write:src' },
  },
  'shred truncate srm': {
    hasBsdVersion: true,
    ...DESTROYS,
    options: '-s|--size -n',
    operands: ['write'],
    examples: { 'truncate -s 0 a': 'other!destroys_work write:a' },
  },
  dd: {
    does: 'changes_files',
    keep: 'exact',
    operands: ['text'],
    refine(call) {
      for (const operand of call.operands) {
        if (/^[io]f=/.test(operand.text))
          call.touch(operand.text.startsWith('if') ? 'read' : 'write', after(operand, 3));
        else if (operand.computed) call.set(NOT_UNDERSTOOD);
      }
    },
    examples: { 'dd if=a of=/dev/sda': 'other read:a write:/dev/sda!gains_control' },
  },
  patch: {
    does: 'changes_files',
    keep: 'exact',
    options: '-p',
    flags: { '-i|--input': 'read', '-o|--output': 'write', '-d|--directory': 'chdir' },
    operands: ['write', 'read'],
    // The files that it changes are named in the patch, so the line does not say what it writes.
    refine: (call) => call.operands.length === 0 && call.set(NOT_UNDERSTOOD),
    examples: { 'patch a a.diff': 'other write:a read:a.diff', 'patch -p1 -i a.diff': 'other? read:a.diff' },
  },
};
