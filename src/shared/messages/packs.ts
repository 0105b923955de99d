/** The names and descriptions of the policy packs, by pack id, and the names of the script templates. */
export const PACKS = {
  'read-only-commands.title': ['Read-only commands', '只读命令'],
  'read-only-commands.description': [
    'Allows commands that only look. The files and hosts that they read are judged on their own.',
    '允许只查看、不更改的命令。它们读取的文件和主机另行判定。',
  ],
  'project-files.title': ['Project files', '项目文件'],
  'project-files.description': [
    'Allows reading in a project, and editing at the levels "edit" and "run", by tool or by file command.',
    '允许读取项目中的文件；在“编辑”和“运行”级别下，还允许通过工具或文件命令编辑。',
  ],
  'project-tasks.title': ['Build, test and lint', '构建、测试与检查'],
  'project-tasks.description': [
    'Allows these tasks in a project at the level "run". They run whatever code the project holds.',
    '在“运行”级别的项目中允许这些任务。它们会运行项目中的任何代码。',
  ],
  'scratch-files.title': ['Scratch files', '临时文件'],
  'scratch-files.description': [
    "Allows reading, writing and deleting in the system's temporary folders, and using an agent's own memory, plans and saved outputs.",
    '允许在系统临时文件夹中读取、写入和删除，以及使用智能体自己的记忆、计划和已保存的输出。',
  ],
  'toolchain-files.title': ['Toolchains and packages', '工具链与软件包'],
  'toolchain-files.description': [
    "Allows reading installed programs, downloaded packages and an agent's own skills.",
    '允许读取已安装的程序、已下载的软件包以及智能体自己的技能。',
  ],
  'local-network.title': ['This machine and the local network', '本机与局域网'],
  'local-network.description': [
    'Allows loopback, and reading from 192.168/16 and 10/8. Docker and debugger ports, 172.16/12 and link-local addresses are asked about.',
    '允许环回地址，并允许从 192.168/16 和 10/8 读取。Docker 与调试器端口、172.16/12 和链路本地地址需要询问。',
  ],
  'known-hosts.title': ['Well-known hosts', '知名网站'],
  'known-hosts.description': [
    'Allows reading from search, AI, developer, social, video, weather and government hosts. Sending to them is asked about.',
    '允许从搜索、AI、开发者、社交、视频、天气和政府网站读取。向它们发送数据需要询问。',
  ],
  'package-downloads.title': ['Package downloads', '软件包下载'],
  'package-downloads.description': [
    'Lets confined commands connect to public package registries, and to the registries in your own npm, pip, Cargo and Go settings.',
    '允许受限命令连接公共软件包仓库，以及你自己的 npm、pip、Cargo 和 Go 设置中指定的仓库。',
  ],
  'blocked-hosts.title': ['Harmful hosts', '有害网站'],
  'blocked-hosts.description': [
    'Denies the domains on your block lists, and those that pose as an AI brand or are named for a criminal AI tool.',
    '拒绝屏蔽列表中的域名，以及冒充 AI 品牌或以恶意 AI 工具命名的域名。',
  ],
  'business-hours.title': ['Business hours only', '仅限工作时间'],
  'sensitive-resources.title': ['Ask about sensitive resources', '敏感资源先询问'],
} as const;
