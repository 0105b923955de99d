import { once } from 'node:events';
import { createServer, isIP } from 'node:net';
import { LOOPBACK, hostOf } from '../../../main/network/addresses.ts';
import { prepare, sharedUrl, type Prepared } from '../../../main/network/plan.ts';
import { readSettings } from '../../../main/store/settings.ts';
import { messageOf } from '../../../shared/errors.ts';
import { DEFAULT_SETTINGS } from '../../../shared/settings.ts';
import { DAY } from '../../../shared/time.ts';
import { orPass, type Check, type Remark } from './check.ts';
import { currentDeployment, fromDatabase, gateStatus, isAgentsOnly, severity } from './facts.ts';

const RENEW_WITHIN_MS = 14 * DAY;

function certificateRemarks({ plan, certificate }: Prepared): Remark[] {
  if (!certificate) return [];
  const { parsed } = certificate;
  const status = severity(plan.deployment);
  const host = hostOf(sharedUrl(plan, 1));
  const isNamed = plan.deployment.proxies.length > 0 || (isIP(host) ? parsed.checkIP(host) : parsed.checkHost(host));
  const remarks: Remark[] = [];
  if (!isNamed) {
    const advice = 'Get a certificate for that name, or give the name that it has with "assent mode --allow-host".';
    remarks.push({ status, message: `The certificate is not for ${host}, the host that people are sent to.`, advice });
  }
  if (parsed.validToDate.getTime() - Date.now() < RENEW_WITHIN_MS) {
    const advice = 'Renew it. Assent takes up the new files without a restart.';
    remarks.push({ status, message: `The certificate expires on ${parsed.validTo}.`, advice });
  }
  return remarks;
}

export const CONFIGURATION_CHECK: Check = {
  name: 'configuration',
  async run() {
    if (isAgentsOnly()) return [];
    const deployment = await currentDeployment();
    const { mode, exposure, bind } = deployment;
    try {
      return orPass(
        certificateRemarks(prepare(deployment)),
        `The configuration is safe: ${mode}, ${exposure}, ${bind}.`,
      );
    } catch (error) {
      return [{ status: 'fail', message: messageOf(error), advice: 'Change it in Settings, or with "assent mode".' }];
    }
  },
};

async function portError(host: string, port: number): Promise<string | undefined> {
  const server = createServer();
  try {
    await once(server.listen({ host, port }), 'listening');
    await once(server.close(), 'close');
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export const PORT_CHECK: Check = {
  name: 'port',
  async run() {
    if (isAgentsOnly()) return [];
    const [running, deployment] = [await gateStatus(), await currentDeployment()];
    const { url, problem } = running?.network ?? {};
    const advice = 'Stop the program that has it, or choose another port in Settings or with "assent serve --port".';
    if (problem)
      return [
        {
          status: 'fail',
          message: `Assent cannot listen as it is set to: ${problem}`,
          advice: 'Put that right; Assent keeps trying.',
        },
      ];
    if (url) return [{ status: 'pass', message: `Assent listens at ${url}.` }];

    const { port } = fromDatabase(readSettings) ?? DEFAULT_SETTINGS;
    const cause = running ? 'Assent could not open it' : await portError(LOOPBACK, port);
    if (!cause) return [{ status: 'pass', message: `Port ${port} is free.` }];
    // Local hooks use the socket, so a closed port matters little in solo use.
    const status = deployment.mode === 'authenticated' ? 'fail' : 'warn';
    return [{ status, message: `Port ${port} cannot be used: ${cause}.`, advice }];
  },
};
