import { createRoot } from 'react-dom/client';
import { connect } from './gate/connection.ts';
import { useLive } from './gate/use-live.ts';
import './ui/tokens.css';

function Waiting() {
  const { data } = useLive<{ approvals: unknown[] }>('/api/approvals', ['approvals']);
  return <main>{data?.approvals.length}</main>;
}

void connect().then(() => createRoot(document.body).render(<Waiting />));
