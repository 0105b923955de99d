// What importing all of a client's own permission files would do.
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { AssentError, invalid, localizedOf } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { MOST_CLIENT_FILE_BYTES, tooLarge, type ClientPermissions } from '../../shared/rule-import.ts';
import type { FactSource } from '../access/machines.ts';
import type { LocalClients } from '../clients/connection/local.ts';
import { LOCAL_FILES } from '../clients/local-files.ts';
import { clientById, CLIENTS } from '../clients/registry.ts';
import { planReadings, readRequest } from '../rules/files/plan.ts';
import type { Read } from '../rules/files/read-file.ts';
import { listProjects } from '../store/projects.ts';
import { listRules } from '../store/rules.ts';

type Sources = FactSource & { now: () => number };

const HAS_NO_PERMISSIONS = ['error.import.empty', 'error.import.noFormat'];

function hasNoPermissions(error: unknown): boolean {
  if (!(error instanceof AssentError)) return false;
  const { id, values: { message } = {} } = error.localized;
  return HAS_NO_PERMISSIONS.includes(typeof message === 'object' ? message.id : id);
}

function readOne(sources: Sources, companyId: string, file: string, agent: string, project: string | null): Read[] {
  try {
    if ((LOCAL_FILES.size(file) ?? 0) > MOST_CLIENT_FILE_BYTES) throw tooLarge(MOST_CLIENT_FILE_BYTES);
    const text = LOCAL_FILES.tail(file, MOST_CLIENT_FILE_BYTES);
    if (text === undefined) throw invalid(msg('repositoryRules.forbidden'));
    const read = readRequest({ ...sources, clients: CLIENTS }, companyId, { text, agent, project });
    const readings = [...read.readings].filter(({ note }) => note !== 'setting').map((each) => ({ ...each, file }));
    return [{ ...read, readings }];
  } catch (error) {
    if (hasNoPermissions(error)) return [];
    throw invalid(msg('error.import.inFile', { file, fault: localizedOf(error) }));
  }
}

/** The user's files hold everywhere, and a project's in that project. One broken file stops all, since it may hold denies. */
export async function clientPermissions(
  sources: Sources,
  clients: LocalClients,
  companyId: string,
  clientId: string,
): Promise<ClientPermissions> {
  const client = clientById(clientId);
  const { agentId } = clients.status(companyId, client.id);
  if (!agentId) return {};
  const places = [
    ...clients.configFolders(client.id).map((folder) => ({ folder, globs: client.permissionFiles, project: null })),
    ...listProjects(sources.store, companyId).flatMap(({ id, root }) => [
      { folder: root, globs: client.topPermissionFiles ?? [], project: id },
      { folder: join(root, client.projectFolder), globs: client.permissionFiles, project: id },
    ]),
  ];
  try {
    const reads = places.flatMap(({ folder, globs, project }) =>
      globSync(globs, { cwd: folder })
        .sort()
        .flatMap((name) => readOne(sources, companyId, join(folder, name), agentId, project)),
    );
    const [first] = reads;
    if (!first) return {};
    const readings = reads.flatMap((read) => [...read.readings]);
    // Across files a deny outranks an ask, and both an allow, while here the first rule that matches decides.
    const rank = ({ restricts, rule }: (typeof readings)[number]) =>
      restricts ? Number(rule?.result === 'AskUser') : 2;
    if (reads.length > 1) readings.sort((a, b) => rank(a) - rank(b));
    const stored = listRules(sources.store, companyId);
    return { plan: await planReadings(sources, { format: first.format, agent: first.agent, readings }, stored) };
  } catch (error) {
    return { fault: localizedOf(error) };
  }
}
