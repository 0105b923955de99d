import { core } from './001-core.ts';
import { auditSearch } from './002-audit-search.ts';
import { access } from './003-access.ts';
import { team } from './004-team.ts';
import { ruleOnly } from './005-rule-only.ts';
import { wildcards } from './006-wildcards.ts';
import { checkpoints } from './007-checkpoints.ts';
import { ruleOutside } from './008-rule-outside.ts';
import { sessions } from './009-sessions.ts';
import { stance } from './010-stance.ts';
import { madeWith } from './011-made-with.ts';
import { repositoryRules } from './012-repository-rules.ts';
import { ownDenies } from './013-own-denies.ts';

/** A database's format version is the number of these that it has had. A released one is never edited. */
export const MIGRATIONS: readonly string[] = [
  core,
  auditSearch,
  access,
  team,
  ruleOnly,
  wildcards,
  checkpoints,
  ruleOutside,
  sessions,
  stance,
  madeWith,
  repositoryRules,
  ownDenies,
];
