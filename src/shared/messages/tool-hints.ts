/** What an MCP server says of one of its tools. */
export const TOOL_HINTS = {
  readOnly: ['only reads', '只读取'],
  notReadOnly: ['makes changes', '会做出更改'],
  destructive: ['may destroy data', '可能销毁数据'],
  notDestructive: ['destroys nothing', '不销毁任何数据'],
  openWorld: ['reaches outside systems', '会访问外部系统'],
  notOpenWorld: ['reaches no outside system', '不访问外部系统'],

  two: ['{{first}} and {{second}}', '{{first}}，且{{second}}'],
  three: ['{{first}}, {{second}}, and {{third}}', '{{first}}、{{second}}，且{{third}}'],
  says: ['Its server says that this tool {{hints}}.', '其服务器称此工具{{hints}}。'],
  changed: ['Its server has changed the definition of this tool.', '其服务器已更改此工具的定义。'],
  changedAndSays: ['{{changed}} {{says}}', '{{changed}}{{says}}'],
} as const;
