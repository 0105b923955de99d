import { BLOCK_LIST_LIMITS, type BlockList } from '../../shared/block-list.ts';
import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { listBlockLists, writeBlockList } from '../store/block-lists.ts';
import type { Store } from '../store/database.ts';

export function saveBlockList(store: Store, companyId: string, name: string, hosts: string[]): BlockList {
  const others = listBlockLists(store, companyId).filter((list) => list.name !== name);
  if (others.length >= BLOCK_LIST_LIMITS.lists)
    throw invalid(msg('rules.too_many_lists', { limit: BLOCK_LIST_LIMITS.lists }));
  return writeBlockList(store, companyId, name, hosts);
}
