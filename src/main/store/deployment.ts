import { Deployment, SOLO } from '../../shared/deployment.ts';
import type { Store } from './database.ts';

export function readDeployment(store: Store): Deployment {
  const saved = store.get<{ value: string }>("SELECT value FROM settings WHERE name = 'deployment'");
  return saved ? Deployment.parse(JSON.parse(saved.value)) : SOLO;
}

export function writeDeployment(store: Store, deployment: Deployment) {
  store.run("INSERT OR REPLACE INTO settings (name, value) VALUES ('deployment', ?)", JSON.stringify(deployment));
}
