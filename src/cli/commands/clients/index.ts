import type { Command } from 'commander';
import { addConnectCommands } from './connect.ts';
import { addDoctorCommand } from './doctor/command.ts';

export const CLIENTS_COMMANDS: ((program: Command) => void)[] = [addConnectCommands, addDoctorCommand];
