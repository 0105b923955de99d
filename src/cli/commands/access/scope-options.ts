import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import type { CredentialScope } from '../../../shared/run.ts';

export interface ScopeOptions {
  task?: string;
  watch?: string;
  skillTest?: string;
}

export const withScopeOptions = (command: Command) =>
  command
    .option('--task <name>', 'hold it to this task and those under it')
    .option('--watch <task>', 'make it a watchdog over this task; --task is then its review task')
    .addOption(
      new Option('--skill-test <folder>', 'let it write only there, and send nothing').conflicts(['task', 'watch']),
    );

export function scopeOf({ task, watch, skillTest }: ScopeOptions): CredentialScope {
  // Refuse an empty value, since an unset shell variable must not remove the run's scope.
  if ([task, watch, skillTest].includes('')) throw new Error('--task, --watch and --skill-test cannot be empty.');
  if (skillTest) return { kind: 'skill_test', folder: resolve(skillTest) };
  if (watch && !task) throw new Error("--watch needs --task, the watchdog's review task.");
  if (!task) return { kind: 'standard' };
  return watch ? { kind: 'watchdog', watchedTaskId: watch, reviewTaskId: task } : { kind: 'task_bridge', taskId: task };
}
