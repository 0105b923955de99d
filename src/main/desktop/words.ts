import { languageOf } from '../../shared/messages/catalog.ts';

const ENGLISH = {
  cannotStart: 'Assent cannot start',
  open: 'Open Assent',
  quit: 'Quit Assent',
  denyAll: 'Deny everything for now',
  denyingAll: 'Denying everything',
  nothingWaiting: 'Nothing is waiting',
  waiting: (count: number) => `${count} waiting`,
  more: (count: number) => `${count} more…`,
  missed: (count: number) => `Missed (${count})`,
  allow: 'Allow',
  deny: 'Deny',
  floodTitle: 'More questions are waiting',
  floodBody: 'Click to see them all.',
  file: 'File',
  edit: 'Edit',
  view: 'View',
  close: 'Close Window',
  undo: 'Undo',
  redo: 'Redo',
  cut: 'Cut',
  copy: 'Copy',
  paste: 'Paste',
  selectAll: 'Select All',
  zoomIn: 'Zoom In',
  zoomOut: 'Zoom Out',
  resetZoom: 'Actual Size',
  portInUse: (port: number) =>
    `Port ${port} is in use by another program. Stop that program, or choose another port in Settings. Hooks still work.`,
  portFailed: (port: number, cause: string) => `Port ${port} could not be opened. Choose another in Settings. ${cause}`,
  shortcutTaken: (keys: string) =>
    `The shortcut ${keys} is not available. Reach the dialog from the tray icon instead.`,
  loginFailed: (cause: string) => `Start at login could not be changed. ${cause}`,
};

export type Words = typeof ENGLISH;

const CHINESE: Words = {
  cannotStart: 'Assent 无法启动',
  open: '打开 Assent',
  quit: '退出 Assent',
  denyAll: '暂时全部拒绝',
  denyingAll: '正在拒绝所有请求',
  nothingWaiting: '没有等待中的请求',
  waiting: (count) => `${count} 个等待中`,
  more: (count) => `还有 ${count} 个…`,
  missed: (count) => `已错过（${count}）`,
  allow: '允许',
  deny: '拒绝',
  floodTitle: '还有更多请求在等待',
  floodBody: '点击查看全部。',
  file: '文件',
  edit: '编辑',
  view: '视图',
  close: '关闭窗口',
  undo: '撤销',
  redo: '重做',
  cut: '剪切',
  copy: '复制',
  paste: '粘贴',
  selectAll: '全选',
  zoomIn: '放大',
  zoomOut: '缩小',
  resetZoom: '实际大小',
  portInUse: (port) => `端口 ${port} 已被其他程序占用。请停止该程序，或在“设置”中另选端口。钩子仍可正常工作。`,
  portFailed: (port, cause) => `无法打开端口 ${port}。请在“设置”中另选端口。${cause}`,
  shortcutTaken: (keys) => `快捷键 ${keys} 不可用。请改从托盘图标打开审批窗口。`,
  loginFailed: (cause) => `无法更改“登录时启动”。${cause}`,
};

/** The words of the tray, the menus and the notifications. */
export const wordsFor = (language: string): Words => (languageOf(language) === 'zh-CN' ? CHINESE : ENGLISH);
