/** About a repository's .assent/rules.json. */
export const REPOSITORY_RULES = {
  label: ['{{label}} (from .assent/rules.json)', '{{label}}（来自 .assent/rules.json）'],
  removedLabel: [
    '{{label}} (removed from .assent/rules.json, and in force until a person reviews that)',
    '{{label}}（已从 .assent/rules.json 中移除，在用户审阅之前仍然有效）',
  ],
  broken: [
    '{{file}} cannot be read, so work in that folder is denied until a person mends it. {{fault}}',
    '无法读取 {{file}}，因此在用户修复它之前，该文件夹中的操作都会被拒绝。{{fault}}',
  ],
  notPlain: [
    'It must be a plain file in a plain folder, and not a link.',
    '它必须是普通文件夹中的普通文件，不能是链接。',
  ],
  tooLarge: ['It is over the limit of {{limit}} KiB.', '它超过了 {{limit}} KiB 的上限。'],
  forbidden: ['Its permissions keep Assent from reading it.', '它的权限设置使 Assent 无法读取。'],
  noRules: ['the file has no "rules" list.', '文件中没有 "rules" 列表。'],
  unknownField: ['Assent does not know the field "{{name}}".', 'Assent 不认识字段 "{{name}}"。'],
  ownPlace: [
    'remove "{{name}}": a repository\'s rules hold for every agent in its own project.',
    '请删除 "{{name}}"：仓库的规则适用于其所在项目中的所有智能体。',
  ],
  changed: [
    'The rules file has changed since it was shown. Review it again.',
    '规则文件在显示之后已被更改。请重新审阅。',
  ],
} as const;
