// Secrets in URLs and other connection strings.
import { anyCase, type PatternGroup } from './syntax.ts';

/** In `http://localhost:3000/@vite/client` the colon starts a port, and in `file://C:/a@b` a path. */
const PORT_OR_DRIVE = String.raw`(?<=(?:(?:http|ws)s?://[^\s/]{0,200}|localhost|\.\w{1,20}):)\d{1,5}[/?#]|\$\{?\w{1,40}\}?/|(?<=/[a-z]:)[/\\]`;

export const ADDRESS_SECRETS: PatternGroup[] = [
  {
    keywords: /@/,
    patterns: [
      anyCase(String.raw`://[^\s/:,[]{0,200}:(?!${PORT_OR_DRIVE})([^\s/]{1,500})@(?!sha256:)`),
      anyCase(String.raw`://[^\s/:,[@]{0,200}:(?!${PORT_OR_DRIVE})([^\s"'@/]{0,200}/[^\s"'@]{0,200})@(?!sha256:)`),
      anyCase(String.raw`https?://([\w-]{20,200})(?::(?:x-oauth-basic)?)?@`),
      anyCase(String.raw`\w:([^\s:"']{1,200})@(?:tcp|unix)\(`),
      anyCase(String.raw`jdbc:oracle:\w{1,10}:\w{1,100}/([^\s@]{1,200})@`),
    ],
  },
  { keywords: /[?&]/, patterns: [anyCase(String.raw`[?&](?:key|sig|code|pwd|appid)=([^\s"'&\\]{8,})`)] },
  {
    keywords: /hook|telegram/i,
    patterns: [
      anyCase(
        String.raw`(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks/\d{1,30}|webhook\.office\.com/webhookb2|/bot/v2/hook)/([\w/@-]{16,})`,
      ),
      anyCase(String.raw`api\.telegram\.org/bot(\d{1,20}:[\w-]{30,})`),
    ],
  },
];
