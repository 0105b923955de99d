import type { Command } from 'commander';
import { API } from '../../../shared/api/index.ts';
import type { DeploymentStatus } from '../../../shared/deployment.ts';
import { board } from '../../board.ts';
import { jsonCommand, type JsonOption } from '../../json-option.ts';
import { oneLine, print } from '../../output.ts';
import { deploymentChanges, withDeploymentOptions, type DeploymentOptions } from './deployment-options.ts';

function printStatus({ deployment, url, problem }: DeploymentStatus) {
  for (const [name, value] of Object.entries({ ...deployment, url, problem })) {
    if (value?.length) console.log(`${name.padEnd(14)}${oneLine([value].flat().join(', '))}`);
  }
}

export function addModeCommand(program: Command) {
  const command = jsonCommand(program, 'mode', 'Show or save who signs in to Assent, and from where it can be reached');
  withDeploymentOptions(command).action(async (options: DeploymentOptions & JsonOption) => {
    const changes = deploymentChanges(options);
    const status = await (Object.keys(changes).length > 0
      ? board(API.instance.changeDeployment, { body: changes })
      : board(API.instance.deployment));
    print(options, status, printStatus);
  });
}
