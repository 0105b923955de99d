import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, Tooltip, TooltipTrigger, type ButtonProps } from 'react-aria-components';

interface Props extends Omit<ButtonProps, 'className' | 'children'> {
  variant?: 'plain' | 'primary' | 'danger' | 'quiet';
  icon?: LucideIcon;
  children: ReactNode;
}

export function Button({ variant = 'plain', icon: Icon, isPending, children, ...props }: Props) {
  // React Aria's own pending state leaves an announcement behind that points at a button which may be gone.
  const pending = isPending && ({ 'aria-disabled': true, type: 'button', onPress: undefined } as const);
  return (
    <AriaButton {...props} {...pending} className={`ui-button ${variant}`}>
      {Icon && <Icon aria-hidden />}
      {children}
    </AriaButton>
  );
}

interface IconProps extends Omit<ButtonProps, 'className' | 'children'> {
  icon: LucideIcon;
  /** Its name for a screen reader, and its tooltip. */
  label: string;
}

export function IconButton({ icon: Icon, label, ...props }: IconProps) {
  return (
    <TooltipTrigger delay={600}>
      <AriaButton {...props} aria-label={label} className="ui-button quiet icon-only">
        <Icon aria-hidden />
      </AriaButton>
      <Tooltip className="ui-tooltip" offset={6}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}
