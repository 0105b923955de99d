import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';

/** A page of the console. */
export interface Screen {
  /** A wouter pattern, such as `/project/:id/tool-permissions`. */
  path: string;
  Page: ComponentType;
  /** Present where the sidebar lists it. */
  nav?: { icon: LucideIcon; useTitle: () => string; useIsShown?: () => boolean };
}
