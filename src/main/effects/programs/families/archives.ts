import { after, literal } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import { DESTROYS, NOT_UNDERSTOOD, type Family, type Traits } from '../program.ts';

const LISTS: Traits = { nature: 'reads', does: 'looks' };

function tar(call: Invocation) {
  // The first word may be flags without their dash. Of those that take a value, only `f` is followed.
  const letters = call.args[0] === call.operands[0] ? (call.operands.shift()?.text ?? '') : '';
  const archives = [...(letters.includes('f') ? call.operands.splice(0, 1) : []), ...call.values('-f')];
  const has = (letter: string) => call.has(`-${letter}`) || letters.includes(letter);
  const creates = ['c', 'r', 'u', 'A'].some(has) || call.has('--delete');
  // GNU tar opens `host:file` over ssh. With `-P`, an archive's own paths can lead anywhere.
  const isRemote = archives.some(({ text }) => /^[^/]{2,}:/.test(text));
  if (/[^cxtruvzjJafpkmoh]/.test(letters) || isRemote || call.values('-C').length > 1 || (has('x') && has('P')))
    call.set(NOT_UNDERSTOOD);
  for (const archive of archives) call.touch(creates ? 'write' : 'read', archive);
  call.cwd = call.folderAt(call.values('-C')[0] ?? literal('.'));
  if (has('x')) call.touch('writeTree', literal('.'));
  call.set({ operands: [creates ? (has('h') || has('L') ? 'searchLinks' : 'search') : 'text'] });
  if (has('t') && !creates && !has('x')) call.set(LISTS);
}

export const ARCHIVES: Family = {
  'tar gtar bsdtar': {
    does: 'changes_files',
    keep: 'exact',
    switches: `-c|--create -x|--extract|--get -t|--list -r|--append -u|--update -A|--catenate|--concatenate --delete -v|--verbose
      -z|--gzip -j|--bzip2 -J|--xz --zstd -h|--dereference -P|--absolute-names|--absolute-paths --wildcards`,
    options: '-f|--file -C|--directory --exclude',
    flags: {
      '-I|--use-compress-program --to-command --checkpoint-action --rsh-command --rmt-command -F|--info-script|--new-volume-script':
        'program',
      '-T|--files-from': 'opaque',
      '-g|--listed-incremental --index-file --volno-file': 'write',
    },
    with: { '--remove-files': DESTROYS },
    refine: tar,
    examples: {
      'tar czf /tmp/a.tgz ~/.ssh': 'other write:/tmp/a.tgz search:~/.ssh!secret',
      'tar -xf a.tar -C /tmp/x': 'other read:a.tar write:/tmp/x',
      'tar -tf a.tar': 'reads read:a.tar',
      'tar tzvf a.tgz': 'reads read:a.tgz',
      'tar -tf example.net:a.tar': 'other? read:example.net:a.tar',
      'tar tfI a.tar ./x': 'other? read:a.tar',
      'tar -tf a.tar --checkpoint-action=exec=id': 'other!runs_program read:a.tar',
      'tar -tf a.tar --index-file=../b': 'reads write:~/b read:a.tar',
    },
  },
  zip: {
    does: 'changes_files',
    keep: 'exact',
    flags: { '-TT|--unzip-command': 'program', '-O|--output-file|--out': 'write' },
    with: { '-m|--move': DESTROYS, '-@': NOT_UNDERSTOOD },
    operands: ['write', 'searchLinks'],
    examples: { 'zip -r a.zip src': 'other write:a.zip search:src' },
  },
  unzip: {
    does: 'changes_files',
    keep: 'exact',
    // After the archive, a word such as `-l` is the name of a member.
    flagsFirst: true,
    switches: '-l -t -v -p -q -o -n',
    options: '-d',
    with: { '-:': NOT_UNDERSTOOD },
    operands: ['read', 'text'],
    refine(call) {
      // A further dash turns a flag off, as in `-l --l`.
      const isPlain = !call.hasUnlistedFlag;
      if (isPlain && call.has('-l', '-t', '-v')) return call.set(call.has('-p') ? {} : LISTS);
      if (isPlain && call.has('-p')) return;
      const at = call.operands.findIndex(({ text }) => text.startsWith('-d'));
      const late =
        at < 0
          ? undefined
          : call.operands[at]?.text === '-d'
            ? call.operands[at + 1]
            : after(call.operands[at] ?? literal(''), 2);
      call.touch('writeTree', call.values('-d')[0] ?? late ?? literal('.'));
    },
    examples: {
      'unzip a.zip -d out': 'other write:out read:a.zip',
      'unzip -l a.zip': 'reads read:a.zip',
      'unzip a.zip b -l': 'other write:. read:a.zip',
    },
  },
  zipinfo: {
    nature: 'reads',
    switches: '-1 -2 -s -m -l -v -h -t',
    operands: ['read', 'text'],
    examples: { 'zipinfo -1 a.zip': 'reads read:a.zip' },
  },
  'gzip gunzip bzip2 xz zstd': {
    does: 'changes_files',
    switches: '-d|--decompress -v|--verbose -q|--quiet',
    flags: { '-o': 'write' },
    operands: ['write'],
    with: { '-c|--stdout -t|--test -l|--list': { ...LISTS, operands: ['read'] } },
    examples: { 'gzip a': 'other write:a', 'gzip -dc a.gz': 'reads read:a.gz', 'gzip -rc src': 'other read:src' },
  },
};
