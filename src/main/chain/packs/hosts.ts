const list = (names: string) => names.trim().split(/\s+/);

/** Registrable domains that are open for reading, with their subdomains. */
export const KNOWN_DOMAINS = {
  search: list(
    'google.com bing.com duckduckgo.com yandex.com yandex.ru sogou.com baidu.com so.com yahoo.com brave.com wikipedia.org',
  ),
  ai: list(`openai.com chatgpt.com anthropic.com claude.ai claude.com huggingface.co ollama.com ollama.ai deepseek.com mistral.ai
    cohere.com perplexity.ai openrouter.ai x.ai google.dev modelcontextprotocol.io arxiv.org`),
  developer:
    list(`github.com gitlab.com bitbucket.org gitee.com stackoverflow.com stackexchange.com serverfault.com superuser.com npmjs.com
    npmjs.org yarnpkg.com nuget.org pypi.org python.org nodejs.org typescriptlang.org react.dev vuejs.org vite.dev nextjs.org go.dev golang.org
    rust-lang.org crates.io docs.rs rubygems.org ruby-lang.org php.net packagist.org maven.org kotlinlang.org swift.org mozilla.org w3.org
    whatwg.org ietf.org rfc-editor.org docker.com kubernetes.io git-scm.com kernel.org gnu.org debian.org postgresql.org sqlite.org
    electronjs.org eslint.org`),
  social: list('weibo.com zhihu.com reddit.com discord.com x.com twitter.com ycombinator.com'),
  video: list('youtube.com youtu.be bilibili.com douyin.com tiktok.com vimeo.com'),
  weather: list('wttr.in open-meteo.com weather.com openweathermap.org'),
};

/** Hosts of domains that are too large to open whole. */
export const KNOWN_HOSTS = list(
  'learn.microsoft.com developer.apple.com developer.android.com docs.aws.amazon.com docs.oracle.com',
);

export const GOVERNMENT_SUFFIXES = list('gov gov.uk gov.cn gov.au gov.sg gov.hk gov.tw gov.in gov.br go.jp go.kr');

/** Hosts within known domains that run third-party code, collect data for others, or fetch arbitrary URLs. */
export const THIRD_PARTY_HOSTS =
  list(`script.google.com sites.google.com docs.google.com drive.google.com forms.google.com translate.google.com
  colab.research.google.com storage.cloud.google.com functions.yandex.com translate.yandex.com translate.yandex.ru play.golang.org play.rust-lang.org`);
export const REDIRECTING_PATH = /^\/(url|amp|ck\/a|l|link|redirect|api\/(v\d+\/)?webhooks)(\/|$)/;

/** Exact hosts that package managers download from. Where a registry takes uploads on another host, that one is left out. */
export const PACKAGE_HOSTS = list(`registry.npmjs.org registry.yarnpkg.com repo.yarnpkg.com npm.jsr.io nodejs.org
  pypi.org files.pythonhosted.org index.crates.io static.crates.io static.rust-lang.org proxy.golang.org sum.golang.org
  repo.maven.apache.org repo1.maven.org api.nuget.org rubygems.org index.rubygems.org repo.packagist.org repo.hex.pm`);

/** Docker, debugger and cluster ports, which let a client run code. */
export const CONTROL_PORTS = [2375, 2376, 2379, 4243, 5005, 5678, 5858, 6443, 9222, 9229, 9230, 10250];

/** Each brand, and the registrable domains that really are its own. */
export const AI_BRANDS: Record<string, string[]> = {
  chatgpt: ['chatgpt.com'],
  openai: list('openai.com openai.org openai.fm openai.github.io'),
  deepseek: list('deepseek.com deepseek.ai deepseek.cn deepseek-ai.github.io'),
  anthropic: ['anthropic.com'],
  claude: list('claude.ai claude.com claude.site claudeusercontent.com'),
  midjourney: ['midjourney.com'],
  huggingface: list('huggingface.co huggingface.com huggingface.github.io'),
};

/** What impersonators put beside a brand. Any other word makes a third party, which is asked about like any host. */
export const LURES =
  list(`free vip pro plus premium login signin account verify official app apps apk download install desktop online web
  chat ai gpt api key keys token unlimited unlocked crack cn china zh mirror get my the go try support billing pay
  hack jailbreak uncensored secure auth access now new cheap buy promo gift wallet`);

export const CRIMINAL_TOOLS = list('wormgpt darkgpt fraudgpt evilgpt wolfgpt ghostgpt darkbard xxxgpt escapegpt');
