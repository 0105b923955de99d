import { Bug } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button, Empty, useWords } from '../ui/index.ts';
import { errorText } from '../ui/messages.ts';
import { useMessages } from './messages.ts';

function Broken({ error, onRetry }: { error: string; onRetry: () => void }) {
  const [t, words] = [useMessages(), useWords()];
  return (
    <Empty icon={Bug} title={t('broken')} action={<Button onPress={onRetry}>{words('retry')}</Button>}>
      {t('brokenNext', { error })}
    </Empty>
  );
}

export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error: errorText(error) });

  override render() {
    const { error } = this.state;
    if (error === undefined) return this.props.children;
    return <Broken error={error} onRetry={() => this.setState({ error: undefined })} />;
  }
}
