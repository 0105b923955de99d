/** The built-in tools that most clients have, each under a name of its own. */
export type ToolKind =
  | ('shell' | 'read' | 'edit' | 'write' | 'list' | 'search' | 'fetch' | 'mcpResource')
  | ('subagent' | 'skill' | 'todo' | 'question' | 'webSearch');

/**
 * What the rest of Assent must know about a client, whether or not it is connected. It is data only, so any layer may
 * import it. Paths are lower-case globs separated by white space, and hold in any folder.
 */
export interface ClientProfile {
  /** An agent may not start it unasked. */
  program: string;
  /** The package by which `npx` and its like start the program. */
  npmPackage?: string;
  /** With `--help` or `--version` alone it only prints. */
  hasHarmlessHelp?: boolean;
  /** Its command for adding an MCP server, if that takes `NAME --env A=B -- COMMAND`. */
  mcpAddCommand?: string;

  /** Its credentials, by a file's name and by path. */
  secretNames?: string;
  secretPaths?: string;
  /** Settings files that are secret when they hold a token. */
  tokenFiles?: string;
  /** Writing in one could switch the hook off, or run code outside it. */
  onceOnlyPaths?: string;
  /** The folders whose replacement would replace those. */
  onceOnlyFolders?: string;
  /** Its administrator's settings on Windows, named from `ProgramData` or `Program Files`. */
  windowsAdminFolder?: string;
  /** What it later runs or obeys, such as skills. */
  controlPaths?: string;
  /** The folders whose replacement would replace those. */
  controlFolders?: string;
  /** The names that it loads from a project's top folder, which confined code may not create. */
  loadedFromProject?: string[];

  /**
   * The folders of its skills and plugins, which any agent may read. Plain paths from the home folder. Each must end in
   * `/skills` or `/plugins`, by which the sandbox knows to hide the secrets in it.
   */
  skillFolders?: string[];
  /** The folder of its plans, which any agent may write. A plain path from the home folder. */
  plansFolder?: string;

  /** How the variables that configure it begin. */
  variablePrefix?: string;
  /** A variable that it sets for the commands that it runs. */
  commandVariable?: string;
  /** Regular expressions for the variables that lead back to it or its editor, which confined code does not get. */
  channelVariables?: string[];
  /** Regular expressions for its variables that are named like secrets but hold none, which confined code still gets. */
  harmlessVariables?: string[];

  /** Its names for the built-in tools, so that rules can use them. */
  tools?: Partial<Record<ToolKind, string[]>>;
  /** Those of `tools` that their kind's other names cover, but that do not stand for the whole kind. */
  narrowerTools?: string[];
}
