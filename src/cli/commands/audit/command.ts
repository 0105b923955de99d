import type { Command } from 'commander';
import { addExportCommand } from './export.ts';
import { addSearchCommand } from './search.ts';

export function addAuditCommand(program: Command) {
  const audit = program
    .command('audit')
    .description('Search and export the audit log')
    .addHelpText(
      'after',
      `
Examples:
  assent audit --result denied --since 24h
  assent audit git push --agent "Claude Code" --json
  assent audit --kind change
  assent audit export --since 30d -o audit.csv

"assent audit search --help" lists every filter.`,
    );
  addSearchCommand(audit);
  addExportCommand(audit);
}
