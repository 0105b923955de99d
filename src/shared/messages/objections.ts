/** Why a deployment is refused. */
export const OBJECTIONS = {
  trusted_public: [
    'local_trusted has no sign-in, so it cannot be public. Use the authenticated mode.',
    'local_trusted 模式没有登录，不能公开。请使用 authenticated 模式。',
  ],
  trusted_off_loopback: [
    'local_trusted has no sign-in, so it listens on loopback only. Use the authenticated mode.',
    'local_trusted 模式没有登录，只能监听环回地址。请使用 authenticated 模式。',
  ],
  trusted_published: [
    'A proxy, a URL, a certificate or another host name would open local_trusted to others. Use the authenticated mode.',
    '代理、URL、证书或其他主机名会把 local_trusted 暴露给他人。请使用 authenticated 模式。',
  ],
  bad_address: ['A custom bind needs an IP address to listen on.', '自定义绑定需要一个要监听的 IP 地址。'],
  stray_address: ['An address goes only with the custom bind.', '只有自定义绑定才能指定地址。'],
  foreign_address: ['{{value}} is not an address of this machine.', '{{value}} 不是本机的地址。'],
  bad_url: [
    'The public URL must be https, with a host and no path, such as https://assent.example.com.',
    '公开 URL 必须是 https，只含主机、不含路径，例如 https://assent.example.com。',
  ],
  bad_host: [
    '"{{value}}" is not a host name. Give each name in full, with no scheme, port or wildcard.',
    '“{{value}}”不是主机名。请写出完整名称，不含协议、端口或通配符。',
  ],
  bad_proxy: [
    '"{{value}}" is not a proxy\'s IP address, or a range of at most /8 (/32 in IPv6).',
    '“{{value}}”不是代理的 IP 地址，也不是不大于 /8（IPv6 为 /32）的网段。',
  ],
  half_certificate: [
    'A certificate needs both its own file and its key file, each by its full path.',
    '证书文件和私钥文件必须同时提供，且都使用完整路径。',
  ],
  public_without_url: [
    'A public gate needs an explicit https URL, the one that people will open.',
    '公开的网关需要明确的 https URL，即大家要打开的地址。',
  ],
  public_tailnet: [
    'A tailnet is private, so it cannot be public. Choose private exposure.',
    'tailnet 是私有网络，不能公开。请选择私有。',
  ],
  proxy_without_url: [
    'Behind a proxy the gate needs its public URL, to know which origin is its own.',
    '位于代理之后时，网关需要公开 URL 才能识别自己的来源。',
  ],
  unencrypted: [
    'Passwords and keys would cross the network unencrypted. Supply a certificate, declare a proxy that has one, or bind to a tailnet.',
    '密码和密钥将以明文经过网络。请提供证书、声明持有证书的代理，或绑定到 tailnet。',
  ],
  no_tailnet: [
    'This machine has no tailnet address. Connect it to the tailnet first.',
    '本机没有 tailnet 地址。请先连接到 tailnet。',
  ],
  no_lan: [
    'This machine has no address on a private network. Connect it to one, or use a custom bind.',
    '本机没有私有网络地址。请先连接网络，或使用自定义绑定。',
  ],
  private_on_internet: [
    '{{value}} is an internet address, and the exposure is private. Choose public exposure or another address.',
    '{{value}} 是公网地址，而暴露范围是私有。请选择公开，或换一个地址。',
  ],
} as const;
