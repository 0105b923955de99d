import { isWithin, mayBeWithin } from '../../../shared/paths.ts';
import { projectHolding, type Situation } from '../situation.ts';
import { allowIf, type Pack } from './pack.ts';

const SYSTEM_FOLDERS = [
  '/usr',
  '/bin',
  '/lib',
  '/opt/homebrew',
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
const AGENT_FOLDERS = ['.claude/skills', '.claude/plugins', '.codex/skills'];
const PLANS = '.claude/plans';

/** A home folder, a project or the repository at work is no scratch, even where it lies in a temporary folder. */
export function isScratch(
  resource: string,
  tree: boolean,
  { places, projects }: Pick<Situation, 'places' | 'projects'>,
): boolean {
  const folder = places.scratch.filter((each) => isWithin(resource, each)).sort((a, b) => b.length - a.length)[0];
  if (folder === undefined) return false;
  const kept = [places.home, places.repository, ...projects.map(({ root }) => root)];
  return !kept.some(
    (path) =>
      path && mayBeWithin(path, folder) && (mayBeWithin(resource, path) || (tree && mayBeWithin(path, resource))),
  );
}

export const LOCAL_PACKS: Pack[] = [
  {
    id: 'read-only-commands',
    title: { en: 'Read-only commands', zh: '只读命令' },
    description: {
      en: 'Allows commands that only look. The files and hosts that they read are judged on their own.',
      zh: '允许只查看、不更改的命令。它们读取的文件和主机另行判定。',
    },
    entries: [],
    takes: 'commands',
    judge(effect, { project }, isAdded) {
      if (effect.permissionType === 'FileAccess')
        return allowIf(project && effect.access === 'read' && effect.namesOnly);
      return allowIf(effect.permissionType === 'CommandLine' && (effect.nature === 'reads' || isAdded));
    },
  },
  {
    id: 'project-files',
    title: { en: 'Project files', zh: '项目文件' },
    description: {
      en: 'Allows reading in a project, and editing at the levels "edit" and "run", by tool or by file command.',
      zh: '允许读取项目中的文件；在“编辑”和“运行”级别下，还允许通过工具或文件命令编辑。',
    },
    entries: [],
    takes: 'folders',
    judge(effect, { projects }, isAdded) {
      if (effect.permissionType === 'CommandLine') return allowIf(effect.nature === 'edits');
      if (effect.permissionType !== 'FileAccess') return undefined;
      const project = projectHolding(effect.resource, projects);
      return allowIf(project ? effect.access === 'read' || project.level !== 'read' : isAdded);
    },
  },
  {
    id: 'project-tasks',
    title: { en: 'Build, test and lint', zh: '构建、测试与检查' },
    description: {
      en: 'Allows these tasks in a project at the level "run". They run whatever code the project holds.',
      zh: '在“运行”级别的项目中允许这些任务。它们会运行项目中的任何代码。',
    },
    entries: [],
    takes: 'commands',
    judge(effect, { projects }, isAdded) {
      if (effect.permissionType !== 'CommandLine') return undefined;
      return allowIf((effect.nature === 'task' || isAdded) && projectHolding(effect.cwd, projects)?.level === 'run');
    },
  },
  {
    id: 'scratch-files',
    title: { en: 'Scratch files', zh: '临时文件' },
    description: {
      en: "Allows reading, writing and deleting in the system's temporary folders, and an agent's own plans.",
      zh: '允许在系统临时文件夹和智能体自己的计划文件夹中读取、写入和删除。',
    },
    entries: ['/tmp', '/var/tmp', '$TMPDIR', `~/${PLANS}`],
    takes: 'folders',
    judge(effect, situation, isAdded) {
      if (effect.permissionType !== 'FileAccess') return undefined;
      const isPlan = isWithin(effect.resource, `${situation.places.home}/${PLANS}`);
      return allowIf(isAdded || isPlan || isScratch(effect.resource, effect.tree !== undefined, situation));
    },
  },
  {
    id: 'toolchain-files',
    title: { en: 'Toolchains and packages', zh: '工具链与软件包' },
    description: {
      en: "Allows reading installed programs, downloaded packages and an agent's own skills.",
      zh: '允许读取已安装的程序、已下载的软件包以及智能体自己的技能。',
    },
    entries: [...SYSTEM_FOLDERS, ...[...PACKAGE_FOLDERS, ...AGENT_FOLDERS].map((folder) => `~/${folder}`)],
    takes: 'folders',
    judge({ permissionType, access, resource }, { places }, isAdded) {
      if (permissionType !== 'FileAccess' || access !== 'read') return undefined;
      const isInstalled = isWithin(resource, places.home)
        ? [...PACKAGE_FOLDERS, ...AGENT_FOLDERS].some((folder) => isWithin(resource, `${places.home}/${folder}`))
        : SYSTEM_FOLDERS.some((folder) => isWithin(resource, folder));
      return allowIf(isAdded || isInstalled);
    },
  },
];
