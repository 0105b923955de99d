import { useEffect } from 'react';

/** Calls `action` each time that the window gains focus. */
export function useOnFocus(action: () => void) {
  useEffect(() => {
    window.addEventListener('focus', action);
    return () => window.removeEventListener('focus', action);
  }, [action]);
}
