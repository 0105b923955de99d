/** Errors about credentials, accounts, members, tasks and runs. */
export const ACCESS_ERRORS = {
  originMissing: ['A session must send its Origin with this.', '会话必须随此请求发送 Origin。'],
  sessionEnded: ['The session has ended. Sign in again.', '会话已结束。请重新登录。'],
  localAgent: [
    'This agent belongs to the gate\'s own machine, and the call came from another or through a proxy. Add an agent for that machine with "assent connect --url" or "assent join".',
    '此智能体属于网关所在的机器，而调用来自其他机器或经过代理。请用“assent connect --url”或“assent join”为那台机器添加智能体。',
  ],
  noCredential: ['Send a credential as "Authorization: Bearer …".', '请以“Authorization: Bearer …”发送凭据。'],
  credentialEnded: ['The credential ended during the call.', '凭据在调用期间失效。'],
  otherOrigin: ['Requests from another Origin are refused.', '来自其他 Origin 的请求会被拒绝。'],
  needsKey: ['This takes the key itself, not a token.', '此操作需要密钥本身，不能使用令牌。'],
  notAMember: [
    'Only an active member of the company can answer for an agent. Add yourself as a member first.',
    '只有公司的有效成员才能担任智能体的责任人。请先将自己添加为成员。',
  ],
  memberExists: ['{{name}} is a member already.', '{{name}} 已是成员。'],
  agentRole: ['An agent is a member or a viewer.', '智能体只能是成员或查看者。'],
  staleEdit: [
    'This was changed elsewhere while you were editing it, so nothing was saved. Open it again to see the change.',
    '你编辑期间，此项已在别处被更改，因此未保存任何内容。请重新打开以查看更改。',
  ],
  onlyFirstAdminGoesSolo: [
    'Only the first admin can turn sign-in off, since everyone else would be shut out.',
    '只有首位管理员可以关闭登录，因为其他人都将无法进入。',
  ],
  lastOwner: [
    'A company needs one active owner with all its projects. Make another first.',
    '公司需要一位可访问所有项目的有效所有者。请先指定另一位。',
  ],
  grantExists: ['{{name}} has that grant already.', '{{name}} 已有该授权。'],
  firstAdmin: ['The person whose machine this is stays an instance admin.', '本机的主人必须保持为实例管理员。'],
  makesOwnKeys: [
    '{{name}} signs in, and makes their own keys under Settings.',
    '{{name}} 可以登录，并在“设置”中自行创建密钥。',
  ],
  confirmationDenied: ['It was denied in Assent.', '它已在 Assent 中被拒绝。'],
  notConfirmed: ['Nobody confirmed it in Assent, so nothing was done.', '没有人在 Assent 中确认，因此未执行任何操作。'],
  tooManyAttempts: [
    'Too many wrong attempts. Try again in {{minutes}} min.',
    '错误尝试次数过多。请在 {{minutes}} 分钟后重试。',
  ],
  unencrypted: [
    'This call came unencrypted. Use the https address of Assent.',
    '此调用未加密。请使用 Assent 的 https 地址。',
  ],
  unknownHost: [
    'This Host is not one that Assent answers to. An admin can add it to the allowed hosts.',
    'Assent 不响应此 Host。管理员可以将它加入允许的主机。',
  ],
  notLoopback: [
    'This Host is not one that Assent answers to. Use 127.0.0.1 or localhost.',
    'Assent 不响应此 Host。请使用 127.0.0.1 或 localhost。',
  ],
  noAgent: [
    'There is no agent yet. Connect one with `assent connect`.',
    '还没有智能体。请用 `assent connect` 连接一个。',
  ],
  whichAgent: ['Say which agent this run is for: {{agents}}.', '请指明此运行属于哪个智能体：{{agents}}。'],
  runEnded: ['The run has ended, or this is not its renewal key.', '运行已结束，或这不是它的续期密钥。'],
  folderTooWide: [
    '{{folder}} is a root or a home folder, or holds one, so it would confine nothing. Choose a folder inside it.',
    '{{folder}} 是根目录或主目录，或包含它们，起不到限制作用。请选择其中的一个文件夹。',
  ],
  taskNotOpen: [
    'The task "{{task}}" is not open to {{agent}}. Assign it to that agent, or grant it tasks:work on it.',
    '任务“{{task}}”未对 {{agent}} 开放。请将它分配给该智能体，或授予其对该任务的 tasks:work 权限。',
  ],
  tasksTooDeep: ['Tasks nest at most {{limit}} deep.', '任务最多嵌套 {{limit}} 层。'],
  emailTaken: ['Someone else signs in with that email already.', '该邮箱已被其他人用于登录。'],
  linkUsed: [
    'This link was used already, has expired or was withdrawn. Ask for a new one.',
    '此链接已被使用、已过期或已被撤回。请索取新链接。',
  ],
  linkNeedsAddress: [
    'A link needs the address of a running Assent. Start it first.',
    '链接需要正在运行的 Assent 的地址。请先启动它。',
  ],
  hasAccount: [
    'That email has an account here already. Give its password to join with it.',
    '该邮箱在此已有账户。请输入其密码以加入。',
  ],
  alreadyJoined: ['You are in this company already. Sign in.', '你已在此公司中。请登录。'],
  wrongSignIn: ['The email or the password is wrong.', '邮箱或密码错误。'],
  needsTeamMode: [
    'Assent is in local_trusted mode, where nobody signs in. Switch to authenticated under Team, or with "assent mode".',
    'Assent 处于无需登录的 local_trusted 模式。请在“团队”中或用“assent mode”切换到 authenticated 模式。',
  ],
  suspended: ['You are suspended. An instance admin can let you back in.', '你已被停用。实例管理员可以恢复你的访问。'],
  noPassword: ['You have no password yet. Ask an instance admin for a link.', '你还没有密码。请向实例管理员索取链接。'],
  wrongPassword: ['The present password is wrong.', '当前密码错误。'],
  usePassword: ['People now sign in with an email and a password.', '现在需要用邮箱和密码登录。'],
  signInLinkUsed: [
    'This sign-in link was used already or has expired. Restart `assent serve` for a new one.',
    '此登录链接已被使用或已过期。重启 `assent serve` 可获得新链接。',
  ],
  'notGrantable.agent': ['{{permission}} cannot be granted to an agent.', '{{permission}} 不能授予智能体。'],
  'notGrantable.user': ['{{permission}} cannot be granted to a person.', '{{permission}} 不能授予用户。'],
  grantNeedsProject: ['{{permission}} needs a project.', '{{permission}} 需要指定项目。'],
  grantTakesNoProject: ['{{permission}} takes no project.', '{{permission}} 不能指定项目。'],
  grantNeedsTask: ['{{permission}} needs a task.', '{{permission}} 需要指定任务。'],
  grantTakesNoTask: ['{{permission}} takes no task.', '{{permission}} 不能指定任务。'],
} as const;
