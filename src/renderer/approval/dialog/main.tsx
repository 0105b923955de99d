import { createRoot } from 'react-dom/client';
import '../../ui/tokens.css';
import { connect } from '../../gate/connection.ts';
import { followSettings } from '../../gate/settings.ts';
import { Dialog } from './Dialog.tsx';
import { obey } from './view.ts';

const bridge = window.assent;
const root = document.getElementById('root');
if (bridge && root) {
  bridge.onDialogCommand(obey);
  void connect()
    .then(followSettings)
    .then(() => createRoot(root).render(<Dialog bridge={bridge} />));
} else {
  // A browser has its questions in the console.
  location.replace('/');
}
