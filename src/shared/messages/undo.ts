export const UNDO = {
  failed: ['The checkpoints could not be used: {{reason}}', '无法使用检查点：{{reason}}'],
  notStored: ['A checkpoint could not be stored. {{cause}}', '无法保存检查点。{{cause}}'],
  damagedObject: [
    "The checkpoint's object {{id}} is missing or damaged. {{cause}}",
    '检查点的对象 {{id}} 已丢失或损坏。{{cause}}',
  ],
  cutOff: ['The checkpoint was cut off.', '检查点被中断。'],
  quitting: ['Assent is quitting.', 'Assent 正在退出。'],
  noSession: ['No session has a checkpoint in {{folder}}.', '没有会话在 {{folder}} 中留有检查点。'],
  noCheckpoints: ['No session with this id has a checkpoint.', '没有该 ID 的会话留有检查点。'],
  noCall: ['This session has no checkpoint with that number.', '此会话没有该编号的检查点。'],

  'change.created': ['Bring back', '恢复'],
  'change.changed': ['Revert', '还原'],
  'change.deleted': ['Remove', '移除'],

  'conflict.changed_since': ['Changed after the session last wrote it', '会话最后一次写入后又被更改'],
  'conflict.changed_between': ["Changed by someone else between the session's calls", '在会话的两次调用之间被他人更改'],
  'conflict.other_session': ['Another session was working at the same time', '当时另一个会话也在运行'],
  'conflict.unknown_author': ['It is not known who changed it', '无法确定是谁更改的'],
  'conflict.not_recorded': [
    'It is now too large or unreadable, so replacing it cannot be undone',
    '它现在过大或无法读取，替换后无法撤回',
  ],
  assumed: ['Changed during a command that does not name it', '在未提及它的命令运行期间被更改'],

  'cannot.path': ['Outside the project', '位于项目之外'],
  'cannot.host': ['Sent over the network', '已通过网络发送'],
  'cannot.command': ['Acted outside the project', '作用于项目之外'],
  'cannot.secret': ['Secret files are not recorded', '机密文件不会被记录'],
  'cannot.too_large': ['Too large to record', '过大，未记录'],
  'cannot.unreadable': ['It could not be read', '无法读取'],
  'cannot.generated': ['Dependency and build folders are not recorded', '依赖和构建文件夹不会被记录'],

  'noCheckpoint.expired': [
    "The session's earlier checkpoints were deleted under the storage limits",
    '会话较早的检查点已因存储限制被删除',
  ],
  'noCheckpoint.too_large': [
    'A call ran with no checkpoint, since the project is larger than the storage limit',
    '项目超出存储限制，有调用在没有检查点的情况下运行',
  ],
  'noCheckpoint.slow': ['A call ran before the first checkpoint was ready', '有调用在首个检查点完成之前运行'],
  'noCheckpoint.disk': [
    'A call ran with no checkpoint, since it could not be stored',
    '检查点无法保存，有调用在没有检查点的情况下运行',
  ],
  'noCheckpoint.linked': [
    "A call ran with no checkpoint, since the project's folder was a link or a file",
    '项目文件夹是链接或文件，有调用在没有检查点的情况下运行',
  ],

  'failure.disk_full': ['The disk is full. Free some space and undo again.', '磁盘已满。请释放空间后再次撤回。'],
  'failure.blocked': ['A link, a file or a folder is in the way.', '有链接、文件或文件夹挡在该位置。'],
  'failure.changed': ['It changed during the undo.', '它在撤回过程中被更改。'],
  'failure.error': ['It could not be written: {{detail}}', '无法写入：{{detail}}'],
} as const;
