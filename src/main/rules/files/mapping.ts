// Fits an exported rule to this machine: its agent, its project, and the absolute paths inside it.
import type { Agent } from '../../../shared/agent.ts';
import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import { pickNamed } from '../../../shared/named.ts';
import { baseName, isRoot, isWindowsPath, isWithin } from '../../../shared/paths.ts';
import type { Project } from '../../../shared/project.ts';
import { quoteWord } from '../../../shared/quoting.ts';
import type { ImportRequest, ImportSources } from '../../../shared/rule-import.ts';
import type { RuleInput } from '../../../shared/rule.ts';
import { folderPath } from '../../effects/patterns.ts';

interface Here {
  agents: readonly Agent[];
  projects: readonly Project[];
  home: string;
}

const HOME_FOLDER = /^(\/root|(\/home|([A-Z]:)?\/Users)\/[^/*?]+)(?=\/|$)/;

/** Undefined unless exactly one matches. */
const onlyId = (items: readonly { id: string }[]) => (items.length === 1 ? items[0]?.id : undefined);

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A folder as a regular expression. A Windows one may be written with either slash. */
const spellings = (folder: string) =>
  isWindowsPath(folder) ? escaped(folder).replaceAll('/', '[\\\\/]') : escaped(folder);

/** `folder` as it must be written after the shell text `before`, which may end inside quotes. */
function inShell(folder: string, before: string): string {
  const [open] = before.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|(['"].*)|[^]/gs, '$1');
  if (open === "'") return folder.replaceAll("'", `'\\''`);
  return open === '"' ? folder.replace(/["\\$`]/g, '\\$&') : quoteWord(folder);
}

export class Mapping {
  readonly #here: Here;
  readonly #chosenAgents: Map<string, string | null>;
  /** From the file's folder to this machine's, the longest first. */
  readonly #moves: [from: string, to: string][];
  readonly #finder?: RegExp;
  readonly #agents = new Map<string, string | null | undefined>();
  readonly #folders = new Set<string>();

  constructor({ agents = {}, folders = {} }: ImportRequest, here: Here) {
    this.#here = here;
    this.#chosenAgents = new Map(
      Object.entries(agents).map(([name, to]) => [name, to === null ? null : pickNamed(here.agents, to, 'agent').id]),
    );
    this.#moves = Object.entries(folders)
      .flatMap(([written, target]): [string, string][] => {
        const [from, to] = [folderPath(written, here.home), this.#targetFolder(target)];
        if (isRoot(from) || /[*?]/.test(to)) throw invalid(msg('error.import.badMapping', { from, to }));
        // A rule may name the same folder from its owner's home.
        const home = isWithin(from, here.home) ? here.home : HOME_FOLDER.exec(from)?.[0];
        const names = home && home !== from ? [from, `~${from.slice(home.length)}`] : [from];
        return names.map((name) => [name, to]);
      })
      .sort(([a], [b]) => b.length - a.length);
    const choices = this.#moves.map(([from]) => spellings(from)).join('|');
    if (choices) this.#finder = new RegExp(`(?<=^|[\\s'"=:]|file://)(?:${choices})(?=$|[\\s'"/\\\\:])`, 'g');
  }

  /** The agents and folders that the rules so far have named, with what each is here. */
  get sources(): ImportSources {
    return {
      agents: [...this.#agents].map(([name, to]) => ({ name, to })),
      folders: [...this.#folders].sort().map((root) => {
        const to = this.#moved(root);
        const isHere = to !== root || this.#here.projects.some((project) => project.root === root);
        return { root, isHome: HOME_FOLDER.exec(root)?.[0] === root, to: isHere ? to : undefined };
      }),
    };
  }

  /** Throws for a choice about an agent that the file does not have, which is likely to be misspelt. */
  assertChoicesUsed() {
    const name = [...this.#chosenAgents.keys()].find((each) => !this.#agents.has(each));
    if (name !== undefined)
      throw invalid(msg('error.import.noSuchAgent', { name, names: [...this.#agents.keys()].join(', ') || '-' }));
  }

  noteFolder(root: string) {
    this.#folders.add(root);
  }

  /** The agent's id here. Null means every agent, and undefined that the agent is not found. */
  agent(id: string | null | undefined, name: string | undefined): string | null | undefined {
    const key = name ?? id;
    if (typeof key !== 'string') return null;
    const { agents } = this.#here;
    const found = this.#chosenAgents.has(key)
      ? this.#chosenAgents.get(key)
      : (onlyId(agents.filter((each) => each.id === id)) ?? onlyId(agents.filter((each) => each.name === name)));
    this.#agents.set(key, found);
    return found;
  }

  /** The project's id here. Null means everywhere, and undefined that the project is not found. */
  project(id: string | null | undefined, root: string | undefined): string | null | undefined {
    const { projects } = this.#here;
    if (root === undefined) return id ? projects.find((each) => each.id === id)?.id : null;
    this.#folders.add(root);
    const moved = this.#moved(root);
    const sameId = moved === root ? projects.find((each) => each.id === id) : undefined;
    return (sameId ?? projects.find((each) => each.root === moved))?.id;
  }

  withPathsMoved<Rule extends RuleInput>(rule: Rule): Rule {
    const { permissionType, resourcePrefix, folder } = rule;
    if (permissionType === 'NetworkAccess') return rule;
    for (const path of [permissionType === 'FileAccess' && resourcePrefix, folder]) if (path) this.#notePath(path);
    return {
      ...rule,
      resourcePrefix:
        permissionType === 'FileAccess' ? this.#moved(resourcePrefix) : this.#movedInText(resourcePrefix, rule),
      ...(folder && { folder: this.#moved(folder) }),
    };
  }

  /** An older export does not list its projects, so a folder that is named like a project here is offered too. */
  #notePath(written: string) {
    const { projects, home } = this.#here;
    const path = written.replaceAll('\\', '/');
    if (!/^([A-Za-z]:)?\//.test(path) || projects.some(({ root }) => isWithin(path, root))) return;
    const [otherHome] = isWithin(path, home) ? [] : (HOME_FOLDER.exec(path) ?? []);
    if (otherHome) this.#folders.add(otherHome);
    for (const name of projects.map(({ root }) => `/${baseName(root)}/`)) {
      const at = `${path}/`.indexOf(name);
      if (at > 0) this.#folders.add(path.slice(0, at + name.length - 1));
    }
  }

  #targetFolder(target: string): string {
    const { projects, home } = this.#here;
    return /^([/~]|[A-Za-z]:[\\/])/.test(target)
      ? folderPath(target, home)
      : pickNamed(projects, target, 'project').root;
  }

  #moved(written: string): string {
    const text = written.trim().replace(/^file:(\/\/(?=\/))?/i, '');
    const path = /^[A-Za-z]:\\/.test(text) ? text.replaceAll('\\', '/') : text;
    const move = this.#moves.find(([from]) => isWithin(path, from));
    return move ? move[1] + path.slice(move[0].length) : written;
  }

  #movedInText(text: string, { permissionType }: RuleInput): string {
    if (!this.#finder) return text;
    return text.replace(this.#finder, (found: string, at: number) => {
      const folder = this.#moved(found);
      return permissionType === 'CommandLine' ? inShell(folder, text.slice(0, at)) : folder;
    });
  }
}
