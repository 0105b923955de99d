export interface Finding {
  /** Stable, for scripts. */
  check: string;
  status: 'pass' | 'warn' | 'fail';
  message: string;
  /** What the person can do about it. */
  advice?: string;
  /** `--repair` puts it right. */
  repairable?: boolean;
}

export interface Check {
  name: string;
  /** Changes nothing, and needs neither a running gate nor a key. */
  run(): Promise<Omit<Finding, 'check'>[] | Finding[]>;
  /** Called once under `--repair`, if a finding is repairable. `yes` is consent to whatever it would ask. */
  repair?(findings: Finding[], options: { yes?: boolean }): Promise<void>;
}
