import type { Search } from '../../shared/effect.ts';
import type { Summary } from '../../shared/messages/effects.ts';
import type { Access } from '../../shared/permission.ts';

/** What is done with a path. */
export interface Use {
  access: Access;
  /** It goes through the folder, if it is one. */
  search?: Search;
  namesOnly?: boolean;
  deletes?: boolean;
  /** It may leave some of the folder's contents untouched. */
  isUncertain?: boolean;
  /** It only makes an empty folder. */
  makesFolder?: boolean;
  /** A Windows program expands its wildcards, and not the shell. */
  expandsWildcards?: boolean;
  summary?: Summary;
}
