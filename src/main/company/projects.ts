import { freshChanges, type Edit } from '../../shared/edit.ts';
import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { canBeProject, type Project, type ProjectChange, type ProjectInput } from '../../shared/project.ts';
import type { FactSource } from '../access/machines.ts';
import { NO_DISK, realPath, type Disk } from '../effects/machine.ts';
import { folderPath } from '../effects/patterns.ts';
import type { Store } from '../store/database.ts';
import { getProject, insertProject, updateProject } from '../store/projects.ts';

function assertIsFolder(root: string, disk: Disk, isRemote = false) {
  const kind = disk.kind(root);
  if (kind === 'folder') return;
  if (/[*?]/.test(root)) throw invalid(msg('error.rules.projectPattern'));
  if (!isRemote) throw invalid(msg(kind ? 'error.rules.projectIsFile' : 'error.rules.projectMissing', { root }));
}

export function addProject(
  { store, machine }: FactSource,
  companyId: string,
  { mustExist, ...input }: ProjectInput,
): Project {
  if (input.isRemote && input.root.trim().startsWith('~')) throw invalid(msg('error.rules.remoteFolder'));
  const { home, disk } = input.isRemote ? { home: '/', disk: NO_DISK } : machine;
  const root = realPath(folderPath(input.root, home), disk);
  if (!canBeProject(root, home) || /^([A-Z]:)?\/((home|Users)(\/[^/]+)?|root)$/i.test(root)) {
    throw invalid(msg('error.rules.projectTooWide', { root }));
  }
  if (mustExist) assertIsFolder(root, disk, input.isRemote);
  return insertProject(store, companyId, { ...input, root });
}

export function changeProject(store: Store, companyId: string, id: string, edit: Edit<ProjectChange>): Project {
  const before = getProject(store, companyId, id);
  const project = { ...before, ...freshChanges(before, edit) };
  updateProject(store, project);
  return project;
}
