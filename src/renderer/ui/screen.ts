import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Action } from '../../shared/access.ts';

export const SIDEBAR_GROUPS = ['work', 'allowed', 'setup'] as const;

/** A page of the console. */
export interface Screen {
  /** A wouter pattern, such as `/project/:id/tool-permissions`. */
  path: string;
  Page: ComponentType;
  /** It belongs to no company, so its forms name none. */
  isInstanceWide?: boolean;
  /** The permission needed to change anything on it. Without it, the screen says that it is read-only. */
  changedWith?: Action;
  /** Present where the sidebar lists it. */
  nav?: {
    group: (typeof SIDEBAR_GROUPS)[number];
    icon: LucideIcon;
    useTitle: () => string;
    useIsShown?: () => boolean;
    /** Other URL prefixes at which this entry is the current one. */
    useAlsoAt?: () => string[];
    /** The number shown on the entry's badge. */
    useCount?: () => number | undefined;
  };
  /** Stands at the foot of the sidebar on every screen, as the company switcher does. */
  SidebarFooter?: ComponentType;
}
