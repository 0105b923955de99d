import { invalid } from '../../shared/errors.ts';
import type { Project, ProjectInput } from '../../shared/project.ts';
import { realPath } from '../effects/machine.ts';
import { folderPath } from '../effects/patterns.ts';
import { deleteProject, getProject, insertProject } from '../store/projects.ts';
import type { Gate } from './gate.ts';
import { canBeProject } from './judge.ts';

export function addProject({ store, machine }: Gate, companyId: string, input: ProjectInput): Project {
  const root = realPath(folderPath(input.root, machine.home), machine.disk);
  if (!canBeProject(root, machine.home) || /^([A-Z]:)?\/((home|Users)(\/[^/]+)?|root)$/i.test(root)) {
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
