import type { Effect } from '../../../shared/effect.ts';
import type { Access } from '../../../shared/permission.ts';
import type { PackInfo } from '../../../shared/policy.ts';
import type { Situation, FolderGrant } from '../situation.ts';

/** Hosts that a pack opens. `write` includes reading. */
export interface HostGrant {
  access: Access;
  /** Registrable domains with their subdomains, so `github.io` does not include `someone.github.io`. */
  domains?: readonly string[];
  /** Exact host names. `*.name` stands for the subdomains of a name. */
  hosts?: readonly string[];
  /** Public suffixes, such as `gov.uk`. */
  suffixes?: readonly string[];
  /** Address ranges in CIDR notation. */
  ranges?: readonly string[];
  /** The only ports that may be named. Left out, any port. */
  ports?: readonly number[];
  /** Hosts (with their subdomains) and URL paths that this grant leaves out. */
  except?: { hosts: readonly string[]; paths: RegExp };
}

export type Locations = Pick<Situation, 'places' | 'projects'>;

export interface Pack extends Omit<PackInfo, 'title' | 'description'> {
  /** `added` holds the folders that the user added to this pack. */
  folders?(locations: Locations, added: string[]): FolderGrant[];
  hosts?: readonly HostGrant[];
  /** Closed to this pack's hosts and to the user's additions alike. */
  closed?: { hosts: readonly string[]; ports: readonly number[] };
  /**
   * Hosts that only confined code may reach, since it holds none of the person's tokens. The user's additions and own
   * registries are open to it too, on any port.
   */
  confined?: { hosts: readonly string[]; port: number };
  /** It denies harmful names, the block lists and the user's additions, and allows nothing. */
  denies?: boolean;
  /** For what no stored list can say, such as commands, which the program tables classify. */
  allows?(effect: Effect, situation: Situation, isAdded: boolean): boolean;
}
