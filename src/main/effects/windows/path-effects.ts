// The effects of using a path on Windows, under each of its readings.
import type { Effect, FileEffect } from '../../../shared/effect.ts';
import { baseName, folded, segmentsOf } from '../../../shared/paths.ts';
import { parseAddress } from '../addresses.ts';
import type { Disk } from '../machine.ts';
import { splitRoot } from '../paths.ts';
import type { Place } from '../place.ts';
import { emptyScan } from '../search/search.ts';
import type { Use } from '../use.ts';
import { isDeviceName, isShortName, mayBeShortFor } from './names.ts';
import { isWslShare, windowsReadings } from './readings.ts';

type EffectsAt = (anchored: string, place: Place) => FileEffect[];

const ABOVE_DRIVES = /^\/(mnt|(proc\/)?cygdrive)?$/;

const isOnDrive = (path: string) => /^[A-Z]:/.test(path);

/** The folder that holds a path's first short name. A name that the disk still shows after resolving is a long one. */
function folderOfShortName(path: string, disk: Disk): string | undefined {
  if (!path.includes('~') || !/^([A-Z]:|\/)\//.test(path) || isWslShare(path)) return undefined;
  const [root, names] = splitRoot(path, true);
  const upTo = (count: number) => root + names.slice(0, count).join('/');
  const at = names.findIndex((name, index) => isShortName(name) && !disk.kind(upTo(index + 1)));
  return at < 0 ? undefined : upTo(at);
}

/** Adds the paths that the short names could stand for, so that a deny of one matches. */
function shortNameEffect(effect: FileEffect, folder: string): FileEffect {
  const names = segmentsOf(folded(effect.resource));
  const fits = (long: string, index: number) => {
    const name = names[index];
    return name === undefined ? effect.tree !== undefined : name === long || mayBeShortFor(name, long);
  };
  const reaches = (path: string) => segmentsOf(folded(path)).every(fits);
  const { permissionType, access, summary, namesOnly } = effect;
  const tree = { reaches, list: () => [] };
  return { permissionType, access, summary, namesOnly, resource: folder, named: folder, tree, speculative: true };
}

/** The gate sees no share, nor the folders of Git Bash and WSL, so they count as another machine's. */
const seenFrom = (path: string, place: Place): Place =>
  isOnDrive(path) ? place : { ...place, machine: { ...place.machine, isLocal: false } };

/** A device, one of the old wildcards `<`, `>` and `"`, or a search from above all the drives. */
function isOpenEnded({ resource, tree }: FileEffect, { deletes, namesOnly }: Use): boolean {
  if (isOnDrive(resource)) return /[<>"]/.test(resource) || (!deletes && isDeviceName(baseName(resource)));
  return tree !== undefined && !namesOnly && ABOVE_DRIVES.test(resource);
}

/** Git Bash makes a real file of this name. */
const isNullDevice = (text: string, { dialect }: Place) =>
  /^[\\/]{2}\.[\\/]nul$/i.test(text) || (dialect === 'native' && /^nul:?$/i.test(text));

/** Nothing where the path cannot be placed at all. */
export function windowsEffects(text: string, use: Use, place: Place, effectsAt: EffectsAt): FileEffect[] | undefined {
  if (isNullDevice(text, place) && !use.deletes) return [];
  const { sure, possible, isUnresolved } = windowsReadings(text, place);
  if (sure.length === 0) return undefined;
  const certain = sure.flatMap((path) => effectsAt(path, seenFrom(path, place)));

  const unscanned = { ...place, machine: { ...place.machine, isLocal: true }, scan: () => emptyScan(true) };
  const addsDanger = ({ sensitive }: FileEffect) =>
    sensitive !== 'destroys_work' && !certain.some((each) => each.sensitive === sensitive);
  const others = possible
    .flatMap((path) => effectsAt(path, unscanned))
    .filter(({ opaque }) => !opaque)
    .map((each) => ({
      ...each,
      speculative: true,
      ...(!addsDanger(each) && { sensitive: undefined, onceOnly: undefined }),
    }));

  return [...certain, ...others].flatMap((effect): FileEffect[] => {
    const folder = folderOfShortName(effect.resource, place.machine.disk);
    const shortened = folder ? [shortNameEffect(effect, folder)] : [];
    if (effect.speculative || !(isUnresolved || folder || isOpenEnded(effect, use))) return [effect, ...shortened];
    const summary = effect.sensitive ? effect.summary : 'unresolved_path';
    // A word that is only guessed to be a path loses its unresolved effect, and keeps the speculative copy.
    return [{ ...effect, opaque: true, summary }, { ...effect, speculative: true }, ...shortened];
  });
}

const SMB_PORT = 445;

/** Windows signs in to a share's host as the user, even to list names, so no use of a share goes without permission. */
export function withShareAccess(effect: Effect, place: Place): Effect[] {
  if (effect.permissionType !== 'FileAccess' || !effect.resource.startsWith('//')) return [effect];
  const { resource, via } = effect;
  // WebDAV shares are written `host@SSL@port`.
  const [, name] = /^\/\/([^/@]+)[^/]*\/[^/]/.exec(resource) ?? [];
  const host = name && !isWslShare(resource) && !place.projectRoot?.(resource) && parseAddress(name)?.host;
  if (!host) return [effect];
  const contact = { resource: `${host}:${SMB_PORT}`, host, port: SMB_PORT, path: '', via, speculative: true };
  return [
    { ...effect, namesOnly: undefined, speculative: undefined },
    {
      ...contact,
      permissionType: 'NetworkAccess',
      access: effect.access,
      summary: effect.access === 'read' ? 'reads_host' : 'sends',
    },
  ];
}
