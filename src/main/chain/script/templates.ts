/** Each template returns no opinion by default, so that switching one on allows nothing new. */
export const SCRIPT_TEMPLATES = [
  {
    id: 'business-hours',
    source: `// Denies everything outside Monday to Friday, 09:00 to 18:00, by this machine's clock.
function decide({ time }) {
  const isWeekend = time.weekday === 0 || time.weekday === 6;
  if (isWeekend || time.hour < 9 || time.hour >= 18) return 'Denied';
  // No opinion: the packs and rules decide.
}
`,
  },
  {
    id: 'sensitive-resources',
    source: `// Asks about anything whose name holds one of these words.
const SENSITIVE = /\\b(production|payroll|billing|customers)\\b/i;

function decide({ effect }) {
  if (SENSITIVE.test(effect.resource)) return 'AskUser';
  // No opinion: the packs and rules decide.
}
`,
  },
] as const;
