import { isWindowsPath, isWithin, mayBeWithin } from '../../../shared/paths.ts';
import type { Access } from '../../../shared/permission.ts';
import { ofEveryClient } from '../../clients/profiles.ts';
import { projectHolding, rootsOf, type FolderGrant } from '../situation.ts';
import { folderGrantCovers } from './grants.ts';
import type { Locations, Pack } from './pack.ts';

const INSTALL_PREFIXES = ['/usr', '/usr/local', '/opt/local', '/opt/homebrew', '/home/linuxbrew/.linuxbrew'];
/** The rest of a prefix (`etc`, `var`, a server's own folder) holds settings and data, so it is not listed. */
const PREFIX_FOLDERS = ['bin', 'sbin', 'lib', 'lib64', 'libexec', 'include', 'share'];
const HOMEBREW_PREFIXES = ['/usr/local', '/opt/homebrew', '/home/linuxbrew/.linuxbrew'];
const HOMEBREW_FOLDERS = ['Cellar', 'opt', 'Frameworks', 'Homebrew', 'Library'];

const inEach = (prefixes: string[], names: string[]) =>
  prefixes.flatMap((prefix) => names.map((name) => `${prefix}/${name}`));

const SYSTEM_FOLDERS = [
  ...inEach(INSTALL_PREFIXES, PREFIX_FOLDERS),
  ...inEach(HOMEBREW_PREFIXES, HOMEBREW_FOLDERS),
  ...inEach(['/usr/local'], ['go', 'rustup/toolchains', 'cargo/registry', 'bundle/gems', 'texlive']),
  '/bin',
  '/lib',
  '/nix/store',
  '/Library/Developer',
  '/etc/os-release',
  '/proc/cpuinfo',
  '/proc/meminfo',
];
const PACKAGE_FOLDERS = [
  'go/pkg/mod',
  '.cargo/registry',
  '.rustup/toolchains',
  '.nvm/versions',
  '.pyenv/versions',
  '.local/share/mise/installs',
  '.m2/repository',
];
const WINDOWS_SYSTEM_FOLDERS = [
  ...inEach(['C:/Program Files'], ['Go', 'nodejs', 'dotnet', 'Java', 'LLVM', 'Microsoft Visual Studio', 'Git/usr']),
  'C:/Program Files (x86)/Windows Kits',
];
const WINDOWS_PACKAGE_FOLDERS = [
  '.nuget/packages',
  'AppData/Local/Programs/Python',
  'AppData/Roaming/npm/node_modules',
];
const AGENT_FOLDERS = ofEveryClient('skillFolders');
const PLANS_FOLDERS = ofEveryClient('plansFolder');

const grant = (folder: string, access: Access, except: string[] = []): FolderGrant => ({ folder, access, except });

/** A home folder, a project or the current repository is not scratch, even inside a temporary folder. */
function scratchGrants({ places, projects }: Locations): FolderGrant[] {
  const kept = [places.home, places.repository ?? [], ...projects.map(rootsOf)].flat();
  return places.scratch.map((folder) =>
    grant(
      folder,
      'write',
      kept.filter((path) => mayBeWithin(path, folder)),
    ),
  );
}

/** Whether a path and everything beneath it is scratch. */
export const isScratch = (path: string, locations: Locations) =>
  scratchGrants(locations).some(
    ({ folder, except }) =>
      isWithin(path, folder) && !except.some((kept) => mayBeWithin(path, kept) || mayBeWithin(kept, path)),
  );

/** The innermost project decides, so a read-only project stays read-only inside another project or an added folder. */
function projectGrants({ projects }: Locations, added: string[]): FolderGrant[] {
  const readOnly = projects.filter(({ level }) => level === 'read').flatMap(rootsOf);
  const editable = projects.filter(({ level }) => level !== 'read').flatMap(rootsOf);
  const writing = (folder: string) =>
    grant(
      folder,
      'write',
      readOnly.filter((root) => root !== folder && isWithin(root, folder)),
    );
  const outside = added.filter((folder) => !readOnly.some((root) => isWithin(folder, root)));
  const writable = [...editable, ...outside].map(writing);
  return [
    ...readOnly.map((root) => grant(root, 'read')),
    // A search may cross into a read-only project, which the write grant leaves out.
    ...writable.flatMap((each) => (each.except.length > 0 ? [each, grant(each.folder, 'read')] : [each])),
  ];
}

function toolchainGrants({ places: { home } }: Locations, added: string[]): FolderGrant[] {
  const inHome = [...PACKAGE_FOLDERS, ...AGENT_FOLDERS].map((folder) => `${home}/${folder}`);
  if (isWindowsPath(home))
    inHome.push(...WINDOWS_SYSTEM_FOLDERS, ...WINDOWS_PACKAGE_FOLDERS.map((folder) => `${home}/${folder}`));
  return [
    ...SYSTEM_FOLDERS.map((folder) => grant(folder, 'read', isWithin(home, folder) ? [home] : [])),
    ...[...inHome, ...added].map((folder) => grant(folder, 'read')),
  ];
}

export const LOCAL_PACKS: Pack[] = [
  {
    id: 'read-only-commands',
    entries: [],
    takes: 'commands',
    allows(effect, { project }, isAdded) {
      if (effect.permissionType === 'FileAccess')
        return project !== undefined && effect.access === 'read' && effect.namesOnly === true;
      return effect.permissionType === 'CommandLine' && (effect.nature === 'reads' || isAdded);
    },
  },
  {
    id: 'project-files',
    entries: [],
    takes: 'folders',
    folders: projectGrants,
    allows: (effect) => effect.permissionType === 'CommandLine' && effect.nature === 'edits',
  },
  {
    id: 'project-tasks',
    entries: [],
    takes: 'commands',
    allows: (effect, { projects }, isAdded) =>
      effect.permissionType === 'CommandLine' &&
      (effect.nature === 'task' || isAdded) &&
      projectHolding(effect.cwd, projects)?.level === 'run',
  },
  {
    id: 'scratch-files',
    entries: ['/tmp', '/var/tmp', '$TMPDIR', '%TEMP%', ...inEach(['~'], PLANS_FOLDERS)],
    takes: 'folders',
    folders: (locations, added) => [
      ...scratchGrants(locations),
      ...[...inEach([locations.places.home], PLANS_FOLDERS), ...added].map((folder) => grant(folder, 'write')),
    ],
    allows: (effect, { clientFolders = [] }) =>
      effect.permissionType === 'FileAccess' && clientFolders.some((each) => folderGrantCovers(each, effect)),
  },
  {
    id: 'toolchain-files',
    entries: [
      ...SYSTEM_FOLDERS,
      ...WINDOWS_SYSTEM_FOLDERS,
      ...[...PACKAGE_FOLDERS, ...WINDOWS_PACKAGE_FOLDERS, ...AGENT_FOLDERS].map((folder) => `~/${folder}`),
    ],
    takes: 'folders',
    folders: toolchainGrants,
  },
];
