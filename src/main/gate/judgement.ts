// What judging a request takes and returns.
import type { AgentActor } from '../../shared/access.ts';
import type { Confinement } from '../../shared/confinement.ts';
import type { Decision } from '../../shared/decision.ts';
import type { Effect, FileEffect } from '../../shared/effect.ts';
import type { Project } from '../../shared/project.ts';
import type { Stance } from '../../shared/stance.ts';
import type { CallerMachine, FactSource } from '../access/machines.ts';
import type { Verdict } from '../chain/chain.ts';
import type { RememberedAnswers } from '../chain/remembered.ts';
import type { ScriptRunner } from '../chain/script/script-runner.ts';
import type { OwnPlaces, Situation, FolderGrant } from '../chain/situation.ts';
import type { CallPlan } from '../checkpoints/call-plan.ts';
import type { Checkpoint, Checkpoints } from '../checkpoints/checkpoints.ts';
import type { Machine } from '../effects/machine.ts';
import type { Scanner } from '../effects/search/scanner.ts';
import type { Snapshot, Snapshots } from '../rules/snapshots.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Admission } from './admit.ts';

export interface Caller {
  actor: AgentActor;
  /** The machine that its paths are on. Left out, the one stored with its agent. */
  machine?: CallerMachine;
  /** Gives the folders of its client's memory, plans and saved outputs that `files` lie in. */
  ownFolders?: (files: FileEffect[], roots: string[], machine: Machine) => FolderGrant[];
  /** The names of an MCP server's tools that its client knows. */
  toolsOf?: (server: string) => Promise<string[]>;
  /** Aborts when the caller hangs up. */
  signal?: AbortSignal;
  /** Given for a hook. Any other caller is guarded. */
  stance?: Stance;
  /** The stand-in agent of the sample request. */
  isSample?: true;
}

/** What the chain was given, and what it said. */
export interface Chain extends Pick<Admission, 'responsibleUserId' | 'scope' | 'closed'> {
  effects: Effect[];
  verdicts: Verdict[];
  situation: Situation;
  machine: Machine;
  /** For a command. */
  confinement?: Confinement;
  /** For a call of a connected client on this machine. */
  plan?: CallPlan;
  /** The paths that were taken to be too large for its checkpoint. */
  tooLarge: string[];
}

export interface Judgement {
  decision: Decision;
  project?: Project;
  /** Absent if the request was refused before the chain ran. */
  chain?: Chain;
}

export interface Given {
  /** Replaces what is stored. */
  trial?: Partial<Snapshot>;
  /** The call's checkpoint, once it has been tried. Until then it is assumed to be like the last one. */
  checkpoint?: Checkpoint;
  /** Replaces authorization, in a dry run for an agent that does not exist yet. */
  admission?: Admission;
}

/** Where the facts of a judgement come from. */
export interface JudgeSources extends FactSource {
  now: () => number;
  snapshots: Snapshots;
  remembered: RememberedAnswers;
  script: ScriptRunner;
  scanner: Scanner;
  ownPlaces: () => OwnPlaces;
  sandbox: Pick<Sandbox, 'status' | 'hasStarted'>;
  checkpoints: Pick<Checkpoints, 'tooLarge'>;
}

/** `ticket` starts an allowed command in the sandbox. */
export type Checked = Decision & { ticket?: string };
