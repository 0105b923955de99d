import { createRoot } from 'react-dom/client';
import '../../ui/tokens.css';
import '../../ui/styles/base.css';
import { connect } from '../../gate/connection.ts';
import { followSettings } from '../../gate/settings.ts';
import { Dialog } from './Dialog.tsx';
import { handleCommand } from './view.ts';

const bridge = window.assent;
const root = document.getElementById('root');
if (bridge && root) {
  bridge.onDialogCommand(handleCommand);
  void connect()
    .then(followSettings)
    .then(() => createRoot(root).render(<Dialog bridge={bridge} />));
} else {
  // In a browser, questions are answered in the console.
  location.replace('/');
}
