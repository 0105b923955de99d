import { Ellipsis, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu as AriaMenu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { IconButton } from './Button.tsx';

export interface MenuEntry {
  label: string;
  icon?: LucideIcon;
  onAction: () => void;
  isDestructive?: boolean;
  isDisabled?: boolean;
}

/** Opens from `trigger`, a Button; left out, from a "…" button that `label` names. */
export function Menu({ label, items, trigger }: { label: string; items: MenuEntry[]; trigger?: ReactNode }) {
  return (
    <MenuTrigger>
      {trigger ?? <IconButton icon={Ellipsis} label={label} />}
      <Popover className="ui-popover" placement="bottom end" offset={4}>
        <AriaMenu aria-label={label}>
          {items.map(({ label, icon: Icon, isDestructive, ...item }) => (
            <MenuItem {...item} key={label} textValue={label} className={`ui-option ${isDestructive ? 'danger' : ''}`}>
              {Icon && <Icon aria-hidden />}
              {label}
            </MenuItem>
          ))}
        </AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}
