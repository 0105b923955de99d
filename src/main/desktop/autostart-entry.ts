/** An argument of `Exec` is quoted as for a shell, and then escaped once more as a value of the file. */
const quoted = (argument: string) =>
  `"${argument.replace(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%');

/** An XDG desktop entry that runs `command`. */
export const autostartEntry = (command: string[]) =>
  [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Assent',
    'Comment=The approval gate for local AI agents',
    `Exec=${command.map(quoted).join(' ')}`,
    'Terminal=false',
    '',
  ].join('\n');
