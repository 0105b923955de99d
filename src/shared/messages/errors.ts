/** Why a call failed. */
export const ERRORS = {
  verbatim: ['{{text}}', '{{text}}'],
  notFound: ['Not found.', '未找到。'],
  status: ['Assent answered with status {{status}}.', 'Assent 返回了状态码 {{status}}。'],
  fileTooLarge: ['The file is over the limit of 6 MiB.', '文件超过 6 MiB 的上限。'],
} as const;
