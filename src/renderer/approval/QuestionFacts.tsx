import { Fragment } from 'react';
import type { QuestionFact } from '../../shared/approval.ts';
import { visible } from '../../shared/visible.ts';
import { defineMessages } from '../ui/messages.ts';
import { TextBox } from './TextBox.tsx';
import { VisibleText } from './VisibleText.tsx';

const useMessages = defineMessages({
  pattern: ['Searches for', '搜索内容'],
  script: ['Script', '脚本'],
  remote: ['Remote', '远程仓库'],
  branch: ['Branch', '分支'],
  commits: ['Commits so far', '目前的提交'],
  overwritten: ['Overwrites', '将覆盖'],
  cluster: ['Cluster', '集群'],
  namespace: ['Namespace', '命名空间'],
  account: ['Account', '账号'],
  workspace: ['Workspace', '工作区'],
  fromFile: ['From {{source}}', '来自 {{source}}'],
  fromSettings: [
    "From {{source}}. A variable in the agent's shell may change it.",
    '来自 {{source}}。智能体 shell 中的变量可能改变它。',
  ],
});

const BOXED: QuestionFact['kind'][] = ['script', 'commits', 'overwritten'];

/** Context that the request itself does not show, such as a task's script. */
export function QuestionFacts({ facts }: { facts?: QuestionFact[] }) {
  const t = useMessages();
  if (!facts) return null;
  return (
    <dl className="approval-background">
      {facts.map(({ kind, text, source }, index) => (
        <Fragment key={index}>
          <dt>{t(kind)}</dt>
          <dd>
            {BOXED.includes(kind) ? <TextBox text={text} label={t(kind)} /> : <VisibleText text={text} />}
            {source && source !== facts[index + 1]?.source && (
              <p className="approval-hint">
                {t(kind === 'script' ? 'fromFile' : 'fromSettings', { source: visible(source) })}
              </p>
            )}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
