import { Page } from '../ui/index.ts';
import { Bench } from './Bench.tsx';
import { useMessages } from './messages.ts';

export function TryItPage() {
  return (
    <Page title={useMessages()('title')} layout="column">
      <Bench />
    </Page>
  );
}
