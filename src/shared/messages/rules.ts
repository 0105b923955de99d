/** Why a rule, a file of rules or a block list is refused. */
export const RULES = {
  wildcards_off: [
    'This prefix holds a *, but wildcards are off for it. A prefix already covers everything that begins with it.',
    '此前缀含有 *，但未启用通配符。前缀本身已涵盖以它开头的所有内容。',
  ],
  host_wildcard: [
    'A host takes no wildcards. It covers its subdomains, and a path covers everything beneath it.',
    '主机不支持通配符。主机已涵盖其子域名，路径已涵盖其下的所有内容。',
  ],
  program_wildcard: [
    'An allow must name its program in full. Put wildcards only in the arguments.',
    '允许规则必须写出完整的程序名。通配符只能用在参数中。',
  ],
  tool_with_argument: [
    '"{{name}}" could never match. Write a rule for the command, the path or the host itself.',
    '“{{name}}”永远不会匹配。请直接为命令、路径或主机编写规则。',
  ],
  tool_allow: [
    'An allow of "{{name}}" would have no effect, since that tool is judged by its commands, paths or hosts. Allow those.',
    '允许“{{name}}”不会生效，因为该工具按其命令、路径或主机判定。请改为允许这些内容。',
  ],
  mcp_name: [
    '"{{name}}" names no MCP tool. Write mcp:server or mcp:server:tool.',
    '“{{name}}”不是 MCP 工具名。请写成 mcp:服务器 或 mcp:服务器:工具。',
  ],
} as const;
