import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';

/** A page of the console. */
export interface Screen {
  /** A wouter pattern, such as `/project/:id/tool-permissions`. */
  path: string;
  Page: ComponentType;
  /** It belongs to no company, so its forms name none. */
  isInstanceWide?: boolean;
  /** Present where the sidebar lists it. */
  nav?: {
    icon: LucideIcon;
    useTitle: () => string;
    useIsShown?: () => boolean;
    /** Another URL prefix at which this entry is the current one. */
    alsoAt?: string;
    /** Set a little apart from the entry above. */
    startsGroup?: boolean;
    /** The number shown on the entry's badge. */
    useCount?: () => number | undefined;
  };
  /** Stands at the foot of the sidebar on every screen, as the company switcher does. */
  SidebarFooter?: ComponentType;
}
