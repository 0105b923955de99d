import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { isRoot, mayBeWithin } from './paths.ts';
import { Id, Name } from './permission.ts';

/** What the packs allow there: reading; editing too; its build, test and lint tasks too. */
export const ProjectLevel = z.enum(['read', 'edit', 'run']);
export type ProjectLevel = z.infer<typeof ProjectLevel>;

export const ProjectInput = z.strictObject({
  name: Name,
  root: z.string().min(1).max(LIMITS.pathLength),
  level: ProjectLevel.default('edit'),
  /** The folder is on another machine, so it is taken as it is written. */
  isRemote: z.boolean().optional(),
  /** Refuses a path that is not a folder now, to catch a person's typo. A remote folder is not checked. */
  mustExist: z.boolean().optional(),
});
export type ProjectInput = z.infer<typeof ProjectInput>;

export const ProjectChange = z.strictObject({ name: Name, level: ProjectLevel }).partial();
export type ProjectChange = z.infer<typeof ProjectChange>;

export const Project = z.object({ id: Id, name: z.string(), root: z.string(), level: ProjectLevel });
export type Project = z.infer<typeof Project>;

/** A root, a home folder and a folder that holds one are too wide to be projects. */
export const canBeProject = (root: string, home: string) => !isRoot(root) && !mayBeWithin(home, root);
