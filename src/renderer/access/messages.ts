import { defineMessages } from '../ui/index.ts';
import { ENGLISH } from './messages.en.ts';
import { CHINESE } from './messages.zh.ts';

export const TAB_IDS = ['runs', 'tasks', 'keys', 'members', 'grants', 'private', 'companies'] as const;
export type TabId = (typeof TAB_IDS)[number];

export const useMessages = defineMessages('access', ENGLISH, CHINESE);
