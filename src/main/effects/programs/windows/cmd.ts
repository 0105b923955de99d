// Reads the plain lines that agents give to `cmd /c`. Anything else in its language is not understood.
import { computed, literal, type Argument } from '../../argument.ts';
import { anchoredAt, shareEffects } from '../../folders.ts';
import { realPath } from '../../machine.ts';
import { runEffect } from '../../run-effect.ts';
import { windowsVariable } from '../../windows/variables.ts';
import type { Invocation } from '../invocation.ts';
import { NOT_UNDERSTOOD, OPENS_A_SHELL, SHOWS_SECRETS, type Family, type Traits } from '../program.ts';
import { delegate } from '../runners.ts';
import { commandLineOf, isLiteral, switchOf } from './switches.ts';

const UNREADABLE: Traits = { ...NOT_UNDERSTOOD, onceOnly: true };
const TOKEN = /&&|\|\||[&|]|(?:(?<!\S)\d)?(?:>&\d|>>?|<)|(?:"[^"]*"?|[^\s"&|<>])+/g;
const KEYWORD = /^(call|for|if|goto|start|set|setlocal|path|pushd|popd|ren|rename|assoc|ftype|rem|[a-z]:)$/;

/** Each built-in command as the POSIX one that does at least as much, and the switches that do not change that. */
const BUILTINS: Record<string, [posix: string, switches: RegExp]> = {
  dir: ['ls -R', /^[a-z4-]/],
  type: ['cat', /^$/],
  // Given a folder, `del` deletes the files in it, and `copy` copies them.
  'del erase': ['rm -r', /^[fq]$/],
  'rd rmdir': ['rm -r', /^[sq]$/],
  'md mkdir': ['mkdir -p', /^$/],
  copy: ['cp -r', /^[ybv]$/],
  move: ['mv', /^y$/],
  mklink: ['ln -s -T', /^[djh]$/],
};

const unquoted = (word: string) => word.replaceAll('"', '');
const asPath = (word: string): Argument => ({ text: unquoted(word), isGlob: /[*?]/.test(word) || undefined });

/** Adds the effects of a built-in command. Returns false if `name` is not one. */
function runBuiltin(call: Invocation, name: string, words: string[]): boolean {
  const [, entry] = Object.entries(BUILTINS).find(([names]) => names.split(' ').includes(name)) ?? [];
  if (!entry) return false;
  const [posix, harmless] = entry;
  const switches = words.flatMap((word) => (word.startsWith('/') ? word.toLowerCase().split('/').slice(1) : []));
  const operands = words.filter((word) => !word.startsWith('/'));
  // Outside quotes, cmd also parts a built-in command's words at these.
  const isParted = operands.some((word) => /[,;=+/]/.test(word.replace(/"[^"]*"/g, '')));
  if (isParted || !switches.every((each) => harmless.test(each))) call.set(UNREADABLE);
  const paths = operands.flatMap((word) => (isParted ? word.split(/[,;=+]/) : word)).map(asPath);
  if (name === 'mklink') paths.reverse();
  if (paths.length === 1 && /^(copy|move)$/.test(name)) paths.push(literal('.'));
  call.run([...`${posix} --`.split(' ').map(literal), ...paths]);
  return true;
}

function changeFolder(call: Invocation, words: string[], operators: string[]) {
  const operands = words.filter((word) => !/^\/d$/i.test(word));
  if (operands.length === 0) return;
  const target = asPath(operands.join(' '));
  call.add(shareEffects(target, call.place));
  const anchored = target.isGlob ? undefined : anchoredAt(target.text, call.place);
  // Without `/d` it stays on its drive, and after a failure only `&&` stops the line.
  const isSure = operators.every((each) => each === '&&');
  const moves = operands.length < words.length || anchored?.[0] === call.cwd?.[0];
  call.cwd = anchored && isSure && moves ? realPath(anchored, call.place.machine.disk) : undefined;
  call.line.count([literal(call.cwd ?? '')]);
}

/** Takes the redirections out of a command's words. */
function redirect(call: Invocation, tokens: string[]): string[] {
  const words: string[] = [];
  for (let token = tokens.shift(); token !== undefined; token = tokens.shift()) {
    if (/^\d?(>>?|<)$/.test(token)) {
      const target = tokens.shift() ?? '';
      if (/[,;=]|^$/.test(target)) call.set(UNREADABLE);
      call.touch(token.endsWith('<') ? 'read' : 'write', literal(unquoted(target)));
    } else if (!/^\d?>&\d$/.test(token)) words.push(token);
  }
  return words;
}

function runCommand(call: Invocation, tokens: string[], operators: string[]) {
  const [first, ...rest] = redirect(call, tokens);
  if (first === undefined) return;
  const [, head = '', attached] = /^@*([^/]*)(\/.*)?$/s.exec(first) ?? [];
  const name = head.toLowerCase();
  const words = attached ? [attached, ...rest] : rest;
  const argv = [first.replace(/^@+/, ''), ...rest].map((word) => literal(unquoted(word)));
  // A built-in command needs no permission under its own name, but a rule can deny it.
  const named = () => call.line.effects.push({ ...runEffect([], argv, call.cwd), nature: 'free' });

  if (/^(echo\.?|ver|cls|exit)$/.test(name) || runBuiltin(call, name, words)) return void named();
  if (/^(cd|chdir)$/.test(name)) return changeFolder(call, words, operators);
  if (name === 'set' && !words.join('').includes('=')) return call.set(SHOWS_SECRETS);
  if (KEYWORD.test(name) || /[,;=]/.test(first)) {
    call.set(UNREADABLE);
    // The command after `call` or `start` is still tried, for denies to match.
    const inner = argv.slice(1).filter((word) => word.text !== '' && !switchOf(word));
    return void (/^(call|start)$/.test(name) && inner.length > 0 && call.run(inner));
  }
  // cmd looks for a program in the working folder first, so any name may be the project's own script.
  call.set({ nature: 'other', does: 'runs', runsProjectCode: true });
  const given = call.args.slice(-argv.length);
  const isAsGiven = operators.length === 0 && argv.every(({ text }, index) => given[index]?.text === text);
  if (isAsGiven) return delegate(call, given);
  call.set({ keep: 'exact' });
  call.run(argv, operators.includes('|') ? { stdin: computed('input') } : {});
}

/** One of the user's folders, unless the line has changed its variable. */
function valueOf(name: string, { surroundings: { variables, assignments }, place }: Invocation) {
  const changed = [...(variables?.keys() ?? []), ...assignments.map((each) => each.name)];
  const isChanged = changed.some((each) => each.toUpperCase().replace(/^ENV:/, '') === name.toUpperCase());
  return isChanged ? undefined : windowsVariable(name, place.machine);
}

function runLine(call: Invocation, source: string) {
  const text = source.replace(/%(\w+)%/g, (whole, name: string) => valueOf(name, call) ?? whole);
  if (/[%!^\r\n]/.test(text) || /[()]/.test(text.replace(/"[^"]*"/g, ''))) call.set(UNREADABLE);
  const commands: string[][] = [[]];
  const operators: string[] = [];
  for (const [token] of text.replaceAll('^', '').matchAll(TOKEN)) {
    if (/^[&|]/.test(token)) {
      operators.push(token);
      commands.push([]);
    } else commands.at(-1)?.push(token);
  }
  for (const tokens of commands) call.line.nested(() => runCommand(call, tokens, operators));
}

function cmd(call: Invocation) {
  const at = call.args.findIndex((word) => !/^[dsqau]$/.test(switchOf(word) ?? ''));
  const [mode, ...words] = at < 0 ? [] : call.args.slice(at);
  if (!mode) return call.set(OPENS_A_SHELL);
  call.set({ nature: 'free' });
  // Git Bash turns `/c` into a path, and cmd then takes its commands from its input.
  const readsInput = call.surroundings.stdin && call.place.dialect === 'git-bash' && mode.text[1] !== '/';
  // Callers differ in how they pass a quote on.
  const isPlain = words.every((word) => isLiteral(word) && !word.text.includes('"'));
  if (switchOf(mode) !== 'c' || readsInput || !isPlain || call.place.dialect === 'wsl') call.set(UNREADABLE);
  // It drops the first quote and the last, unless they are the only two and surround a program's path.
  const quoted = commandLineOf(words);
  const keepsQuotes = /^"[A-Z]:[^"&<>()@^|]*\.(exe|cmd|bat)"[^"]*$/i.test(quoted);
  const source = keepsQuotes ? quoted : quoted.replace(/^"(.*)"/s, '$1');
  call.line.inPlace({ ...call.line.place, dialect: 'native' }, () => runLine(call, source));
}

export const CMD: Family = {
  cmd: {
    ownSyntax: true,
    refine: cmd,
    examples: {
      'cmd //c dir /b src': 'reads list:src',
      "cmd.exe /d /s /c 'type .env > %TEMP%\\a 2>nul'": 'write:~/AppData/Local/Temp/a reads read:.env!secret',
      "cmd //c 'cd src && type a'": 'reads read:src/a',
      "cmd //c 'cd src & type a'": 'reads read:a?',
      'cmd //c rd /s/q build': 'edits!destroys_work write:build!destroys_work',
      "cmd //c mklink /j a 'C:\\Users\\dev\\.ssh'": 'other read:~/.ssh!secret write:a',
      'cmd //c git status': 'other read:.',
      'cmd //c npm test': 'task',
      "cmd //c 'echo a&git push'": 'other other',
      "cmd //c 'type a,.env'": 'other!once? reads read:a read:.env!secret',
      "cmd //c 'echo %API_KEY%'": 'other!once?',
      'cmd //c set': 'other!secret',
      'cmd //k dir': 'other!once? reads list:.',
      cmd: 'other!once',
    },
  },
};
