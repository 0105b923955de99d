import { useEffect, useState } from 'react';
import { countdownOf } from '../../shared/time.ts';
import { useMessages } from './messages.ts';
import './parts.css';

const URGENT_SECONDS = 10;

/** The time until a question is denied. It redraws once a second, and only while it is mounted. */
export function Countdown({ createdAt, expiresAt }: { createdAt: string; expiresAt: string }) {
  const t = useMessages();
  const [now, setNow] = useState(Date.now);
  const leftMs = Math.max(0, Date.parse(expiresAt) - now);
  useEffect(() => {
    if (leftMs === 0) return;
    const timer = setTimeout(() => setNow(Date.now()), leftMs % 1000 || 1000);
    return () => clearTimeout(timer);
  }, [leftMs]);

  const [count, unit] = countdownOf(leftMs);
  const share = leftMs / (Date.parse(expiresAt) - Date.parse(createdAt));
  const label = t(`${unit}sLeft`, { count });
  return (
    <span
      className="countdown"
      role="timer"
      aria-label={label}
      title={label}
      data-urgent={leftMs <= URGENT_SECONDS * 1000}
    >
      <svg viewBox="0 0 16 16" aria-hidden>
        <circle cx="8" cy="8" r="6.5" opacity="0.25" />
        <circle cx="8" cy="8" r="6.5" pathLength="1" strokeDasharray={`${share} 1`} />
      </svg>
      {t(`${unit}s`, { count })}
    </span>
  );
}
