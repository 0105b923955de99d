export interface Finding {
  /** Stable, for scripts. */
  check: string;
  status: 'pass' | 'warn' | 'fail';
  message: string;
  /** What the person can do about it. */
  advice?: string;
  /** Whether `--repair` fixes it. */
  repairable?: boolean;
}

export type Remark = Omit<Finding, 'check'>;

export const orPass = (remarks: Remark[], message: string): Remark[] =>
  remarks.length > 0 ? remarks : [{ status: 'pass', message }];

export interface Check {
  name: string;
  /** Changes nothing, and needs neither a running gate nor a key. */
  run(): Remark[] | Promise<Remark[] | Finding[]>;
  /** Called once under `--repair`, if a finding is repairable. `yes` is consent to whatever it would ask. */
  repair?(findings: Finding[], options: { yes?: boolean }): void | Promise<void>;
}
