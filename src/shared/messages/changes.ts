/** The changes in the audit log that no route's summary describes. */
export const CHANGES = {
  signIn: ['Sign in', '登录'],
  signOut: ['Sign out', '退出登录'],
  signInBrowser: ['Sign a browser in', '登录浏览器'],
  changePassword: ['Change their password', '更改自己的密码'],
  claimAccount: ['Set their email and password', '设置自己的邮箱和密码'],
  askToJoin: ['Ask to join', '申请加入'],
  enrolAgent: ['Add the agent "{{name}}" by their invitation', '凭其邀请添加智能体“{{name}}”'],
  saveAnswer: ['Save an answer as a rule', '将答复保存为规则'],
  rememberAnswer: ['Remember an answer', '记住答复'],
  forgetChangedTool: ['Forget what was allowed for a tool whose definition changed', '工具定义已变更，撤销对它的允许'],
  importRules: ['Import rules', '导入规则'],
  pruneAudit: ['Remove audit entries that are past the retention', '删除超过保留期限的审计记录'],
  finishRun: ['Finish a run', '完成运行'],
  restoreBackup: ['Restore a backup', '恢复备份'],
  allowMissed: ['Allow a missed request once', '允许一次已错过的请求'],
} as const;
