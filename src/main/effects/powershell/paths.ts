// How a cmdlet reads a path, which differs from how a program does.
import { baseName } from '../../../shared/paths.ts';
import { computed, leadOf, type Argument } from '../argument.ts';
import { dangerOfNames } from '../file-danger.ts';
import { samplePathsFor } from '../glob-samples.ts';
import { usedFileEffects } from '../repository/printed-effects.ts';
import type { State } from '../shell/state.ts';
import type { Session } from './session.ts';
import { fullPaths, type Value } from './values.ts';

/** `Env:A`, `HKCU:\a` or `Registry::a`. A single letter is a disk's only on Windows. */
export function namesProvider(text: string, { isWindows }: Session): boolean {
  const rest = isWindows ? text.replace(/^([\\/]{2}[?.][\\/])?[a-z]:(?!:)/i, '/') : text;
  return /^[^\\/]*:/.test(rest) || /::(?!\$DATA$)/i.test(rest);
}

/** Whether a name that git or a search printed is a path to a cmdlet too. Elsewhere, a name may hold `\` or `:`. */
function arePrintedPathsPlain({ isWindows, shell, line }: Session): boolean {
  const mayHaveTilde = shell.cwds.some((cwd) => !cwd || line.place.machine.disk.kind(`${cwd}/~`));
  return isWindows && !mayHaveTilde;
}

/** The path as the program tables take it. Nothing where it is, or may be, a provider's. */
function pathOf(item: Argument, hasWildcards: boolean, session: Session): Argument[] | undefined {
  const { shell } = session;
  const origin = item.computed?.origin;
  if (origin?.kind === 'paths') return origin.areWhole || arePrintedPathsPlain(session) ? [item] : undefined;
  if (namesProvider(leadOf(item), session)) return undefined;
  // What follows a module's name may be a provider's.
  if (item.computed && !/^(?![\\/]{2}|microsoft\.).*[\\/]/i.test(leadOf(item))) return undefined;
  const slashed = (text: string) => text.replaceAll('\\', '/').replace(/^-/, './-');
  const text = slashed(item.text);
  if (item.computed) return [{ text, computed: { lead: slashed(item.computed.lead), origin: { kind: 'unknown' } } }];
  // PowerShell drops `..` from the path by which it entered the folder, and the analysis has followed that path's links.
  if (/^~[^\\/]|^\/\?\?/.test(text) || (shell.viaLink && /(^|[\\/])\.\.([\\/]|$)/.test(text))) return [computed(text)];

  const [prefix = ''] = /^[\\/]{2}\?[\\/]/.exec(text) ?? [];
  const rest = text.slice(prefix.length);
  if (!(hasWildcards || item.isGlob) || !/[*?[`]/.test(rest)) return [{ text }];
  const glob = rest.replace(/\[[^[\]\\/]+\]/g, '?').replace(/\*+/g, '*');
  if (/[[`]/.test(glob)) return [computed(text)];
  // A name with brackets that matches nothing is used as it is.
  return [{ text: glob, isGlob: true }, ...(/[*?]/.test(rest) ? [] : [{ text }])];
}

/** The paths in a value, each `undefined` where it may not be a file's. */
export const pathsIn = (value: Value, hasWildcards: boolean, session: Session) =>
  value.items.flatMap((item) => pathOf(item, hasWildcards, session) ?? [undefined]);

/** The secret and control files that these `-Filter` or `-Include` patterns select at a path, as if the line named them. */
export function sensitiveMatches(path: Argument, patterns: Argument[]): Argument[] {
  const folder = path.computed ? '.' : path.isGlob ? path.text.replace(/(^|\/)[^/]*$/, '') || '.' : path.text;
  const isSensitive = (glob: string) => dangerOfNames(samplePathsFor(glob), { access: 'write' }).sensitive;
  return patterns
    .map(({ text }) => `${folder}/${text.replace(/\[[^[\]]+\]/g, '?')}`)
    .filter(isSensitive)
    .map((text) => ({ text, isGlob: /[*?]/.test(text) }));
}

/** Windows PowerShell turns a file into its bare name where text is wanted, so only a pipeline carries its path. */
export const asText = (value: Value): Value =>
  value.kind === 'files' ? { items: value.items.map(({ text }) => computed(text)), kind: 'objects' } : value;

/** A value as a cmdlet's `-Path`. A file stands for its full path, and in Windows PowerShell perhaps for its bare name. */
export function asPaths(value: Value, { isWindows }: Session): Value {
  if (value.kind !== 'files') return value;
  const bareNames = ({ text, computed }: Argument) =>
    computed?.origin.kind === 'paths' ? (computed.origin.search.names ?? ['*']) : [computed ? '*' : baseName(text)];
  const beside = (name: string): Argument => ({ text: `./${name}`, isGlob: /[*?]/.test(name) });
  return {
    items: [...fullPaths(value.items), ...(isWindows ? value.items.flatMap(bareNames).map(beside) : [])],
    kind: 'data',
  };
}

/** Adds the writes of a stage's redirections. `first` is where the stage's own effects begin. */
export function writeOutputs(targets: Value[], { cwds }: State, session: Session, first: number) {
  const { line } = session;
  const via = line.effects.slice(first).find((each) => each.permissionType === 'CommandLine' && each.nature !== 'free');
  for (const target of targets) {
    for (const path of pathsIn(asText(target), true, session)) {
      const written = path ?? computed(target.items[0]?.text ?? '');
      const effects = cwds.flatMap((cwd) => usedFileEffects(written, { access: 'write' }, { ...line.place, cwd }));
      for (const effect of effects)
        line.effects.push({
          ...effect,
          ...(line.hasLinked && { opaque: true }),
          via: via?.permissionType === 'CommandLine' ? via : undefined,
        });
    }
  }
}
