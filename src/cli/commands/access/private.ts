import { Argument, type Command } from 'commander';
import { PrivateResourceInput, type PrivateResource } from '../../../shared/access.ts';
import { API } from '../../../shared/api/index.ts';
import {
  companyCommand,
  listingCommand,
  removalCommand,
  save,
  type CompanyOptions,
  type Listing,
} from '../../listing.ts';

const RESOURCES: Listing<PrivateResource> = {
  route: API.privateResources.list,
  empty: 'Nothing is private.',
  columns: {
    ID: ({ id }) => id,
    OWNER: ({ ownerName }) => ownerName,
    TYPE: ({ permissionType }) => permissionType,
    PREFIX: ({ resourcePrefix }) => resourcePrefix,
  },
};

export function addPrivateCommand(program: Command) {
  const resources = listingCommand(
    program,
    'private',
    'Keep a resource to the agents that its owner answers for',
    RESOURCES,
  );
  companyCommand(resources, 'add', "Mark a resource as one person's own")
    .addArgument(new Argument('<type>').choices(PrivateResourceInput.shape.permissionType.options))
    .argument('<prefix>')
    .option('--owner <person>', '(default: you)')
    .action(
      (
        permissionType: PrivateResource['permissionType'],
        resourcePrefix: string,
        options: CompanyOptions & { owner?: string },
      ) =>
        save(RESOURCES, options, API.privateResources.add, {
          body: { permissionType, resourcePrefix, ownerId: options.owner },
        }),
    );
  removalCommand(resources, 'remove', 'Stop keeping a resource private', API.privateResources.delete);
}
