import { Ban, Check, CircleQuestionMark, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Result } from '../../shared/permission.ts';
import { useWords } from './words.ts';

export type Tone = 'neutral' | 'accent' | 'allow' | 'ask' | 'deny';

export function Badge({
  tone = 'neutral',
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}) {
  return (
    <span className="ui-badge" data-tone={tone}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}

const LOOKS = {
  Allowed: { tone: 'allow', icon: Check },
  AskUser: { tone: 'ask', icon: CircleQuestionMark },
  Denied: { tone: 'deny', icon: Ban },
} as const;

/** Shows "Allowed" for a decision, or "Allow" with `asRule`. */
export function ResultBadge({ result, asRule }: { result: Result; asRule?: boolean }) {
  const words = useWords();
  return <Badge {...LOOKS[result]}>{words(asRule ? `verb.${result}` : `result.${result}`)}</Badge>;
}
