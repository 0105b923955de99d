import type { Command } from 'commander';

export interface JsonOption {
  json?: boolean;
}

/** A subcommand that takes `--json`. */
export const jsonCommand = (parent: Command, usage: string, description: string, { isDefault = false } = {}) =>
  parent.command(usage, { isDefault }).description(description).option('--json', 'print JSON');
