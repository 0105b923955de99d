import { addJoinCommand } from './enrol.ts';
import { addModeCommand } from './mode.ts';
import { addInviteCommand, addPeopleCommand, addRequestsCommand } from './people.ts';

export const TEAM_COMMANDS = [addModeCommand, addInviteCommand, addRequestsCommand, addPeopleCommand, addJoinCommand];
