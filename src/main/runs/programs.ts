// Starts programs with no hook in the sandbox: the command of `assent run --confine`, and a confined MCP server.
import { randomUUID } from 'node:crypto';
import { AssentError, invalid, verbatim } from '../../shared/errors.ts';
import { giftName, type Gift } from '../../shared/gifts.ts';
import { msg } from '../../shared/messages/index.ts';
import { pickNamed } from '../../shared/named.ts';
import { canBeProject } from '../../shared/project.ts';
import { quoteWords } from '../../shared/quoting.ts';
import type { ProgramRequest } from '../../shared/request.ts';
import type { ConfinedProgram, ProgramLaunch } from '../../shared/sandbox.ts';
import type { FactSource } from '../access/machines.ts';
import type { Permit } from '../access/permit.ts';
import { realPath, type Machine } from '../effects/machine.ts';
import type { Caller } from '../gate/judgement.ts';
import type { Pipeline } from '../gate/pipeline.ts';
import { reidentify } from '../identity/identify.ts';
import { issueKey } from '../identity/keys.ts';
import { placeRule } from '../rules/editing.ts';
import { leadsOutside } from '../sandbox/environment.ts';
import { isAlive } from '../sandbox/processes.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { insertAgent, listAgents } from '../store/agents.ts';
import { listRules } from '../store/rules.ts';

interface Parts extends FactSource {
  now: () => number;
  pipeline: Pipeline;
  sandbox: Pick<Sandbox, 'commandLine'>;
}

/** Resolve links first, so that changing a link later does not change what the program may reach. */
function giftsOf({ read, write, variables }: ConfinedProgram, { home, disk }: Machine): Gift[] {
  const name = variables.find(leadsOutside);
  if (name) throw invalid(msg('confinement.leadsOutside', { name }));

  function real(named: string): string {
    const path = realPath(named, disk);
    if (!canBeProject(path, home)) throw invalid(msg('error.access.folderTooWide', { folder: path }));
    if (!disk.kind(path)) throw invalid(msg('confinement.missingPath', { path }));
    return path;
  }
  return [
    ...read.map((path) => ({ path: real(path), access: 'read' as const })),
    ...write.map((path) => ({ path: real(path), access: 'write' as const })),
    ...variables.map((variable) => ({ variable })),
  ];
}

export class Programs {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Returns the command line that starts the program confined, once. Throws unless it is allowed and will be confined. */
  async launch(caller: Caller, kind: ProgramRequest['kind'], launch: ProgramLaunch): Promise<string[]> {
    const { store, machine, now, pipeline, sandbox } = this.#parts;
    const resource = quoteWords(launch.command);
    const script = `exec ${resource}`;
    // A gateway's token runs out long before its server does, so the key or the run behind it is checked.
    const mayRun = () => isAlive(launch.ownerPid) && reidentify(store, caller.actor, now()) !== undefined;
    const { ticket, explanation, explanationMessage } = await pipeline.check(caller, {
      attempts: [{ permissionType: 'CommandLine', resource }],
      cwd: launch.cwd,
      launcher: 'assent',
      sessionId: randomUUID(),
      callId: randomUUID(),
      isBackground: kind === 'server',
      program: { kind, script, gifts: giftsOf(launch, machine), mayRun },
    });
    if (!ticket) throw new AssentError('forbidden', explanationMessage ?? verbatim(explanation));
    return sandbox.commandLine(ticket, script, true);
  }

  /** Saves what a person gives a server as rules of its agent. Returns the key of an agent that had to be made. */
  addServer({ actor, companyId }: Permit, server: string, agent: string | undefined, program: ConfinedProgram) {
    const { store, machine } = this.#parts;
    const responsibleUserId = actor.userId;
    const { id: agentId } = agent
      ? pickNamed(listAgents(store, companyId), agent, 'agent')
      : insertAgent(store, { name: `${server} (MCP)`, isCurator: true, companyId, responsibleUserId });
    const own = listRules(store, companyId).filter((rule) => rule.beingId === agentId && rule.enabled);
    for (const gift of giftsOf(program, machine)) {
      const resourcePrefix = giftName(gift, quoteWords(program.command));
      if (own.some((rule) => rule.resourcePrefix === resourcePrefix)) continue;
      const rule = { resourcePrefix, exact: true, beingId: agentId, coversCurators: true };
      placeRule(this.#parts, companyId, { ...rule, permissionType: 'Function', result: 'Allowed' });
    }
    const owner = { agentId, responsibleUserId, madeWith: actor.keyId };
    return { key: agent ? undefined : issueKey(store, owner, 'First key').key };
  }
}
