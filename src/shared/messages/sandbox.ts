/** Why the sandbox cannot start and what cures that, and what it refused. */
export const SANDBOX = {
  unsupported: ['Commands cannot be confined on this system.', '此系统上无法隔离命令。'],
  windows: ['Commands are not confined on Windows.', '在 Windows 上，命令不会被隔离。'],
  'windows.cure': [
    'To confine them, run Assent and the agent in WSL 2.',
    '如需隔离，请在 WSL 2 中运行 Assent 和智能体。',
  ],
  'unsupported.cure': ['Use Linux, macOS or WSL 2.', '请使用 Linux、macOS 或 WSL 2。'],
  notInstalled: ['The sandbox needs {{program}}, which is not installed.', '沙箱需要 {{program}}，但它尚未安装。'],
  'notInstalled.cure': [
    'Install the package "{{name}}", for example with: sudo apt install {{name}}',
    '请安装软件包“{{name}}”，例如：sudo apt install {{name}}',
  ],
  appArmor: [
    'AppArmor keeps bubblewrap from using user namespaces, as Ubuntu does by default.',
    'AppArmor 禁止 bubblewrap 使用用户命名空间（Ubuntu 的默认设置）。',
  ],
  'appArmor.cure': [
    'Run: echo kernel.apparmor_restrict_unprivileged_userns=0 | sudo tee /etc/sysctl.d/60-userns.conf && sudo sysctl --system',
    '请运行：echo kernel.apparmor_restrict_unprivileged_userns=0 | sudo tee /etc/sysctl.d/60-userns.conf && sudo sysctl --system',
  ],
  namespacesOff: ['This system has switched user namespaces off.', '此系统已关闭用户命名空间。'],
  'namespacesOff.cure': ['Run: sudo sysctl -w {{setting}}', '请运行：sudo sysctl -w {{setting}}'],
  container: ['This container does not let bubblewrap start: {{detail}}', '此容器不允许 bubblewrap 启动：{{detail}}'],
  'container.cure': [
    'Start the container with: --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined',
    '请使用以下选项启动容器：--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined',
  ],
  failed: ['The sandbox failed its self-test: {{detail}}', '沙箱未通过自检（技术信息：{{detail}}）'],
  'check.allowedWrite': ['an allowed write failed', '允许的写入失败了'],
  'check.protectedFile': ['a protected file was written', '受保护的文件被写入了'],
  'check.protectedFolder': ['a protected folder was moved', '受保护的文件夹被移动了'],
  'check.outsideWrite': ['a file outside was written', '沙箱外的文件被写入了'],
  'check.outsideRead': ['a file outside was read', '沙箱外的文件被读取了'],
  'check.secretRead': ['a secret was read', '机密文件被读取了'],
  'check.secretLink': ['a secret was read through a link', '机密文件通过链接被读取了'],
  'check.secretMoved': ['a secret was moved', '机密文件被移动了'],
  'check.agentSettings': ['agent settings were made', '智能体的设置文件被创建了'],
  'check.agentFolder': ['an agent folder was made', '智能体的文件夹被创建了'],
  'check.sharedNetwork': ['the network is shared', '网络未被隔离'],
  'check.openPort': ['an open port did not answer', '开放的端口没有响应'],
  'check.closedPort': ['a closed port answered at {{host}}', '已关闭的端口在 {{host}} 上有响应'],
  'check.signal': ['a process outside can be signalled', '可以向沙箱外的进程发送信号'],
  'check.unfinished': ['it did not finish', '自检没有完成'],
  'check.notStarted': ['it could not start', '自检无法启动'],
  'failed.cure': [
    'Update bubblewrap to 0.6 or later, then run "assent doctor" again.',
    '请将 bubblewrap 更新到 0.6 或更高版本，然后再次运行“assent doctor”。',
  ],
  noMacProfile: ['sandbox-runtime gave no macOS profile.', 'sandbox-runtime 未生成 macOS 沙箱配置。'],
  'failedOnMac.cure': [
    'Start Assent outside any other sandbox. If it still fails, commands are asked about as without a sandbox.',
    '请在其他沙箱之外启动 Assent。若仍然失败，命令将按没有沙箱的情况询问。',
  ],

  refusedRead: ['The sandbox refused reading {{path}}.', '沙箱拒绝了读取 {{path}}。'],
  refusedWrite: ['The sandbox refused changing {{path}}.', '沙箱拒绝了更改 {{path}}。'],
  refusedHost: ['The sandbox refused connecting to {{host}}.', '沙箱拒绝了连接 {{host}}。'],
  withheld: ['The sandbox withheld the variable {{name}}.', '沙箱未提供变量 {{name}}。'],
  setAside: [
    'The sandbox does not let a command make {{path}}, which gives control outside it. It was moved to {{kept}}.',
    '沙箱不允许命令创建 {{path}}，因为它能在沙箱之外获得控制权。已将其移至 {{kept}}。',
  ],
  linkRestored: [
    'The sandbox does not let a command change the link {{path}}. It was put back.',
    '沙箱不允许命令更改链接 {{path}}。已将其恢复。',
  ],
  appeared: [
    '{{path}} appeared while a confined command was running in the background. Check that you made it.',
    '{{path}} 在隔离的命令于后台运行期间出现。请确认它是你创建的。',
  ],
} as const;
