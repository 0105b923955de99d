import type { Decision } from '../../../shared/decision.ts';
import type { Message } from '../../../shared/messages/index.ts';
import type { Result } from '../../../shared/permission.ts';

export interface Destination {
  /** A lower-case name, or an address without brackets. */
  host: string;
  port: number;
  /** The name that resolved to `host`, where `host` is judged in its place. */
  name?: string;
}

/** The pipeline, bound to one running command. */
export interface ConnectionJudge {
  /** What the chain says now. Asks nobody and records nothing. */
  evaluate(destination: Destination): Promise<Result>;
  /** Asks a person if it must, and records the decision. */
  check(destination: Destination, signal: AbortSignal): Promise<Decision>;
  /** Records a refusal that no rule or answer can lift. */
  refuse(destination: Destination, why: Message): Decision;
  /** Assent's own ports, and those that a rule or a remembered answer names. */
  namedPorts(): number[];
}

export const authorityOf = ({ host, port }: Destination) => `${host.includes(':') ? `[${host}]` : host}:${port}`;
