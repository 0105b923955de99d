import { Bug } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { Button, Empty } from '../ui/index.ts';
import { useMessages } from './messages.ts';

function Broken({ error }: { error: string }) {
  const t = useMessages();
  return (
    <Empty icon={Bug} title={t('broken')} action={<Button onPress={() => location.reload()}>{t('reload')}</Button>}>
      {t('brokenNext', { error })}
    </Empty>
  );
}

export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error: messageOf(error) });

  override render() {
    return this.state.error === undefined ? this.props.children : <Broken error={this.state.error} />;
  }
}
