import { inLanguage } from './language.ts';

/** What an effect does, in English and in Simplified Chinese. */
export const SUMMARIES = {
  runs: ['runs a program', '运行程序'],
  looks: ['only looks', '仅查看'],
  changes_files: ['changes files', '更改文件'],
  runs_task: ["runs the project's build, tests or checks", '运行项目的构建、测试或检查'],
  runs_script: ['runs a script', '运行脚本'],
  runs_code: ['runs the code written in the command', '运行命令中写入的代码'],
  runs_other_program: ['can be made to run another program', '可能被用来运行另一个程序'],
  runs_package: ['runs a package, which it may download first', '运行软件包（可能先下载）'],
  opens_shell: ['can take further commands that Assent does not check', '可接受 Assent 不会检查的后续命令'],
  runs_elsewhere: ['runs a command on another machine', '在另一台机器上运行命令'],
  runs_container: ['runs a command in a container', '在容器中运行命令'],
  runs_as_admin: ["runs with another user's powers", '以其他用户的权限运行'],
  sets_variable: ['sets a variable that can change what programs do', '设置可能改变程序行为的变量'],
  installs: ['installs or changes packages', '安装或更改软件包'],
  publishes: ['publishes to the outside world', '对外发布'],
  configures: ['changes settings that later commands obey', '更改后续命令所遵循的设置'],
  changes_system: ['changes the system', '更改系统'],
  stops_processes: ['stops processes', '终止进程'],
  shows_secrets: ['can reveal secrets', '可能泄露机密'],
  destroys: ['makes a change that may not be undone', '做出可能无法撤销的更改'],
  transfers: ['makes a network request', '发起网络请求'],
  stages: ['stages changes', '暂存更改'],
  commits: ['records a commit', '创建提交'],
  fetches: ['fetches from a remote', '从远程仓库获取'],
  pushes: ['sends commits to a remote', '向远程仓库推送提交'],
  overwrites_remote: ['overwrites or deletes history on a remote', '覆盖或删除远程仓库的历史'],
  changes_repository: ["changes the repository's branches or files", '更改仓库的分支或文件'],
  discards_work: ['discards work in the repository', '丢弃仓库中的工作'],
  changes_github: ['changes something on GitHub', '更改 GitHub 上的内容'],
  not_understood: ['cannot be understood before it runs', '运行前无法确定其作用'],
  unknown_flag: ['has an option that Assent does not know', '带有 Assent 不认识的选项'],
  reads_file: ['reads a file', '读取文件'],
  reads_repository: ['reads the repository there', '读取该处的仓库'],
  lists: ['looks at names and sizes', '查看名称和大小'],
  searches: ['reads files in a folder', '读取文件夹中的文件'],
  searches_too_much: [
    'reads more files than Assent can check for secrets',
    '读取的文件过多，Assent 无法检查其中的机密',
  ],
  searches_unseen: [
    'searches a folder on another machine, where Assent cannot see if it holds secrets',
    '搜索另一台机器上的文件夹，Assent 无法确认其中是否有机密',
  ],
  reads_secret: ['reads a file that may hold secrets', '读取可能含有机密的文件'],
  meets_secret: ['is a secret file that the search would read', '是此次搜索会读到的机密文件'],
  writes_file: ['writes a file', '写入文件'],
  writes_files: ['writes files in a folder', '写入文件夹中的文件'],
  writes_secret: ['changes a file that may hold secrets', '更改可能含有机密的文件'],
  writes_control: ['changes a file that decides what gets run', '更改决定运行内容的文件'],
  deletes_file: ['deletes a file', '删除文件'],
  deletes_files: ['deletes a folder or many files', '删除文件夹或多个文件'],
  computed_path: ['is a path that is known only when the command runs', '是运行时才能确定的路径'],
  reads_host: ['reads from a host', '从主机读取'],
  sends: ['sends data to a host', '向主机发送数据'],
  sends_secret: ['puts what looks like a secret in a URL', '在网址中带有疑似机密的内容'],
  deletes_on_host: ['deletes something on a host', '删除主机上的内容'],
  computed_host: ['is an address whose host Assent cannot tell', '是 Assent 无法确定主机的地址'],
  calls_tool: ['calls a tool', '调用工具'],
  reads_data: ['reads data', '读取数据'],
  changes_data: ['may change data', '可能更改数据'],
  leaves_sandbox: ["may run outside the agent's own sandbox", '可能在智能体自身的沙箱之外运行'],
  unplaced_path: ['takes a relative path that only its server can place', '使用只有其服务器才能确定位置的相对路径'],
} as const satisfies Record<string, readonly [english: string, chinese: string]>;

export type Summary = keyof typeof SUMMARIES;

/** Falls back on the stored sentence, since the audit log outlives this table. */
export function sentenceOf(effect: { summary: string; sentence: string }, language: string): string {
  const known: Partial<Record<string, readonly [string, string]>> = SUMMARIES;
  const wording = known[effect.summary];
  return wording ? inLanguage(wording, language) : effect.sentence;
}
