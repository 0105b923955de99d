import type { Command } from 'commander';
import { addConnectCommands } from './connect.ts';

export const CLIENTS_COMMANDS: ((program: Command) => void)[] = [addConnectCommands];
