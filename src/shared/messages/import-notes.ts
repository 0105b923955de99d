/** Why an entry was left out, or how it changed on the way. */
export const IMPORT_NOTES = {
  wildcard: ['A rule is a prefix, and cannot hold this wildcard.', '规则按前缀匹配，无法表示这个通配符。'],
  whole_tool: [
    'It is about a whole tool. Use the tool permissions of an agent or a project.',
    '它针对整个工具。请改用智能体或项目的工具权限。',
  ],
  tool_argument: ["A rule cannot look at this tool's arguments.", '规则无法检查此工具的参数。'],
  needs_project: ['Its path is relative. Import it into a project.', '这是相对路径。请将它导入到某个项目。'],
  unreadable: ['It is not one command, path, host or tool.', '它不是单个命令、路径、主机或工具。'],
  setting: ['It is a setting, not a rule.', '这是一项设置，不是规则。'],
  unknown_field: [
    'It has a field that Assent does not know, which may limit it.',
    '它含有 Assent 不认识的字段，该字段可能是一项限制。',
  ],
  unknown_agent: ['It is for an agent that is not here.', '它针对的智能体不存在。'],
  unknown_project: ['It is for a project that is not here.', '它针对的项目不存在。'],
  would_widen: [
    'It is held back, since a deny or ask that limited it could not be carried over whole.',
    '限制它的一条拒绝或询问未能完整导入，因此暂不导入它。',
  ],
  narrower: [
    'It covers less here: only what begins with these whole words or this path.',
    '导入后范围更小：只涵盖以这些完整单词或此路径开头的内容。',
  ],
  stricter: ['It covers more here than it did.', '导入后涵盖的范围更大。'],
} as const;
