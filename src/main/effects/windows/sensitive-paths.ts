// Windows's own secret and control paths, in the notation of `../sensitive-paths.ts`. They are listed apart because no
// sandbox is compiled from them, and no home folder is searched for links to them. That file has those that a sandbox
// in WSL must know.
import { ofEveryClient } from '../../clients/profiles.ts';
import { globList, inAnyFolder } from '../path-globs.ts';

export const WINDOWS_SECRET_PATHS = [
  ...inAnyFolder(`
    appdata/{local,roaming}/{google/chrome*,chromium,bravesoftware,vivaldi,opera?software,thunderbird,microsoft/edge?*}
    appdata/{local,roaming}/microsoft/{vault,protect,crypto,systemcertificates,tokenbroker,identitycache}
    appdata/local/{.identityservice,1password,github-copilot} appdata/local/microsoft/windows/{webcache,inetcookies}
    appdata/roaming/{gcloud,github?cli,glab-cli,rclone,doctl,sops,gnupg,bitwarden*,filezilla,subversion/auth}
    appdata/roaming/{postgresql/pgpass.conf,mysql/.mylogin.cnf,terraform.rc,winscp.ini,microsoft/usersecrets}
    appdata/roaming/{xdg.config/.wrangler/config,netlify/config/config.json,pypoetry/auth.toml}
    appdata/roaming/helm/{repositories.yaml,registry}
    appdata/roaming/*/{local?state,network/cookies,local?storage,user/globalstorage/state.vscdb*}
    appdata/roaming/microsoft/windows/powershell/psreadline appdata/local/{wsl,packages/*/localstate/ext4.vhdx}
  `),
  ...globList(`
    [a-z]:/{{page,swap}file.sys,hiberfil.sys,windows/{ntds,repair,panther/unattend*,sysnative/config},documents?and?settings}
    /proc/{registry*,sys/{dosdevices,global??,device}}
    [a-z]:/users/*/{ntuser.dat*,application?data,local?settings,cookies} [a-z]:/programdata/{ssh,microsoft/{crypto,vault,wlansvc}}
  `),
];

export const WINDOWS_ONCE_ONLY_PATHS = [
  // Windows looks for a program in the working folder first, and clients, hooks and package scripts start these by name.
  ...globList(
    '{[a-z]:,/}/**/{git,node,npm,npx,python,uvx,docker,cmd,powershell,pwsh,bash,sh,wsl,rg,ssh,where,taskkill}.{exe,com,cmd,bat,vbs,vbe,jse,wsf,wsh,msc}',
  ),
  ...inAnyFolder(`
    {documents,my?documents}/{,windows}powershell{/*profile.ps1,/powershell.config.json}
    windowspowershell/{,v1.0/}*profile.ps1 powershell/[0-9]*/*profile.ps1 *.{powershell,powershellise,vscode}_profile.ps1
    appdata/{local,roaming}/{clink,nushell} .config/powershell
  `),
  ...globList(`
    [a-z]:/{programdata,program?files}/{${ofEveryClient('windowsAdminFolder').join()}}
    [a-z]:/program?files/git/etc
  `),
];

export const WINDOWS_CONTROL_PATHS = [
  ...inAnyFolder(`
    {documents,my?documents}/{,windows}powershell .wslconfig _{curlrc,vimrc} scoop/{shims,apps}
    appdata/local/{programs,microsoft/{windowsapps,winget},packages/microsoft.windowsterminal*}
    appdata/roaming/{npm,go/env,pip,nuget,python/*/scripts,{code,cursor}*/user,claude,microsoft/windows/{start?menu,sendto}}
  `),
  // Explorer contacts the host that one of these names for its icon, with the person's sign-in, as soon as it shows the folder.
  ...globList('{[a-z]:,/}/**/{desktop.ini,*.{lnk,url,scf,library-ms,searchconnector-ms}}'),
  ...globList('[a-z]:/{windows,program?files*,programdata} /{mingw64,cmd} [a-z]:/users/*/{start?menu,sendto}'),
];
