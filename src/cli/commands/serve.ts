import { InvalidArgumentError, type Command } from 'commander';
import { Settings } from '../../shared/settings.ts';
import { deploymentChanges, withDeploymentOptions, type DeploymentOptions } from './team/deployment-options.ts';

function parsePort(text: string): number {
  const port = Settings.shape.port.safeParse(/^\d+$/.test(text) ? Number(text) : undefined);
  if (!port.success) throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
  return port.data;
}

interface Options extends DeploymentOptions {
  port?: number;
  recover?: boolean;
  json?: boolean;
}

export function addServeCommand(program: Command) {
  const command = program
    .command('serve')
    .description('Run the gate without a window, and offer its screens to a browser')
    .option('--port <number>', 'the port; 0 picks a free one (default: the setting, at first 8417)', parsePort);
  withDeploymentOptions(command)
    .option('--recover', 'print a link with which the first admin chooses a new password')
    .option('--json', 'print one line of JSON when ready')
    .action(async ({ port, recover, json, ...options }: Options) => {
      const { serve } = await import('../../main/startup/serve.ts');
      const { gate, ...ready } = await serve({ port, recover, deployment: deploymentChanges(options) });
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void gate.close());

      if (json) return console.log(JSON.stringify(ready));
      const { url, teamUrl, consoleUrl } = ready;
      const purpose = teamUrl ? "Choose the first admin's password" : 'Open the console';
      console.log(`Assent is listening on ${teamUrl ?? url}`);
      if (consoleUrl !== teamUrl) console.log(`${purpose} (this link works once): ${consoleUrl}`);
      if (ready.boardKey) console.log(`Your board key (shown only now; keep it from agents): ${ready.boardKey}`);
    });
}
