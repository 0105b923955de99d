import { invalid } from '../../shared/errors.ts';
import type { Project, ProjectInput } from '../../shared/project.ts';
import { NO_DISK, realPath } from '../effects/machine.ts';
import { folderPath } from '../effects/patterns.ts';
import { deleteProject, getProject, insertProject } from '../store/projects.ts';
import type { Gate } from './gate.ts';
import { canBeProject } from './judge.ts';

export function addProject({ store, machine }: Gate, companyId: string, input: ProjectInput): Project {
  if (input.isRemote && input.root.trim().startsWith('~'))
    throw invalid('Give a folder on another machine by its full path, without ~.');
  const { home, disk } = input.isRemote ? { home: '/', disk: NO_DISK } : machine;
  const root = realPath(folderPath(input.root, home), disk);
  if (!canBeProject(root, home) || /^([A-Z]:)?\/((home|Users)(\/[^/]+)?|root)$/i.test(root)) {
    throw invalid(
      `${root} cannot be a project: it is a root or a home folder, or holds one. Choose a folder inside it.`,
    );
  }
  return insertProject(store, companyId, { ...input, root });
}

export function removeProject({ store, remembered }: Gate, companyId: string, id: string) {
  deleteProject(store, getProject(store, companyId, id));
  for (const { beingId } of remembered.list(companyId)) remembered.forget(beingId, ({ projectId }) => projectId === id);
}
