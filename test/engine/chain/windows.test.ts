import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { SANDBOX_CHECK } from '../../../src/cli/commands/doctor/sandbox-check.ts';
import { effectsOf } from '../../../src/main/effects/analyze.ts';
import { NO_DISK, realPath } from '../../../src/main/effects/machine.ts';
import { gainsControl } from '../../../src/main/effects/sensitive-paths.ts';
import { describeLine, PLACE, WINDOWS_PLACE } from '../../support/effects.ts';
import { command, file, startGate } from '../../support/gate.ts';
import { assertAll, lines } from '../../support/verdicts.ts';

const r = String.raw;
const HOME = r`C:\Users\dev`;
const reads = (text) => lines(text).map((path) => file(path, 'read'));
const powershell = (line) => ({ ...command(line), shell: 'powershell' });
const writes = (text) => lines(text).map((path) => file(path, 'write'));

/** Runs `check` for an agent on a Windows machine, and for one whose gate has a Windows home folder itself. */
async function onWindows(t, rules, check) {
  for (const machine of [{ home: HOME }, undefined]) {
    const gate = await startGate(t, machine ? {} : { home: HOME });
    await gate.addProject({ root: r`D:\shop`, isRemote: Boolean(machine) });
    for (const [type, prefix, result = 'Denied'] of rules)
      await gate.addRule(type, prefix, result, { coversCurators: true });
    const agent = await gate.addAgent({ machine });
    await check((result, requests, cwd = r`D:\shop`) => assertAll(agent, result, requests, { cwd }), Boolean(machine));
  }
}

test('no spelling of a path gets round a deny', (t) =>
  onWindows(
    t,
    [
      ['FileAccess', r`C:\Users\dev\Private Notes`],
      ['FileAccess', '/d/shop/vault'],
      ['FileAccess', r`\\nas\team\pay`],
      ['FileAccess', r`\\wsl$\Ubuntu\home\dev\diary`],
      ['CommandLine', 'cat', 'Allowed'],
    ],
    async (expect) => {
      const spellings = r`
        d:/SHOP/Vault/a
        vault.\a
        vault . .
        vault::$INDEX_ALLOCATION\a
        vault:$I30:$INDEX_ALLOCATION\a
        vault:notes
        vault\...\..\a
        D:vault\a
        \shop\vault\a
        /shop/vault/a
        \\?\D:\shop\vault\a
        //./D:/shop/vault/a
        \??\D:\shop\vault\a
        \\localhost\D$\shop\vault\a
        //127.0.0.1/d$/shop/vault/a
        \\?\UNC\localhost\D$\shop\vault\a
        \\my-laptop\D$\shop\vault\a
        \\my-laptop\Users\dev\Private Notes\a
        \\wsl.localhost\Ubuntu\mnt\d\shop\vault\a
        /cygdrive/d/shop/vault/a
        /proc/cygdrive/d/shop/vault/a
        /mnt/d/shop/vault/a
        /c/../d/shop/vault/a
        /tmp/../d/shop/vault/a
        ~\private notes\a
        \\NAS\team\pay\a
        \\.\UNC\nas\team\pay\a
        \\nas\team\..\..\pay\a
        \\wsl.localhost\ubuntu\home\dev\diary\a`;
      await expect('Denied', [
        ...reads(spellings),
        ...writes(spellings),
        ...lines(spellings)
          .filter((path) => path[0] !== '~')
          .map((path) => `cat '${path}'`),
      ]);
      await expect(
        'Denied',
        lines(r`
          cat "../../c/Users/dev/Private Notes/a"
          cd /tmp && cat ../d/shop/vault/a
          cd / && cat d/shop/vault/a
          cd /usr && cat /d/shop/vault/a
          cd "$X" && cat /d/shop/vault/a
          cat "$USERPROFILE\Private Notes\a"
          cat "$LOCALAPPDATA/../../Private Notes/a"
          cat "D:\\shop\\vault\\$RANDOM"
          echo a > ~/PRIVAT~1/a
          echo a > ~/PR3F2A~1/a
          wsl cat /mnt/d/shop/vault/a
          wsl -e cat "../../c/Users/dev/Private Notes/a"
          wsl -e sh -c 'cat ~/diary/a'
          wsl --cd /home/dev cat diary/a
          wsl --cd 'D:\shop\vault' cat a
          cmd //c 'type vault\a'
          cmd //c 'echo a>vault\a'
          cp 'src\vault' .
          cp 'src\pay' //nas/team
          wsl -e sh -c 'rm /mnt/*/Users/dev/Private*/a'
          cmd //c 'del vault.*'
          cmd //c 'del C:\Users\dev\*1'
          findstr a 'vault\*'`),
      );
      await expect('Denied', ['cat vault/a'], '/d/shop');
      // In PowerShell these two count as unknown, and ask: `vault:` may be a drive, and `\??` a wildcard.
      const inPowerShell = lines(spellings)
        .filter((path) => !/^(vault:|\\\?\?)/.test(path))
        .flatMap((path) => [`Get-Content -LiteralPath '${path}'`, `echo a > '${path}'`]);
      const moves = [
        r`cd \shop; cat vault\a`,
        r`cd '\\localhost\D$'; cat shop\vault\a`,
        `bash -c 'cat /mnt/d/shop/vault/a'`,
      ];
      await expect('Denied', [...inPowerShell, ...moves].map(powershell));
    },
  ));

test('what cannot be resolved is asked about, even inside a folder that is allowed', (t) =>
  onWindows(
    t,
    [
      ['FileAccess', 'C:\\', 'Allowed'],
      ['CommandLine', 'cat', 'Allowed'],
    ],
    (expect) => {
      const paths = r`
      CREDEN~1.JSO
      GITHUB~1\workflows\a.yml
      C:a
      COM1
      .en<
      src\lpt1.txt
      \\.\PhysicalDrive0
      \\.\C:
      \\?\Volume{b75e2c83-0000-0000-0000-602f00000000}\a
      \\?\GLOBALROOT\Device\HarddiskVolume3\a
      \\localhost\code\a`;
      return expect('AskUser', [...reads(paths), ...writes(paths), ...lines(paths).map((path) => `cat '${path}'`)]);
    },
  ));

test("the profile's secret and control files ask, even inside a folder that is allowed", (t) =>
  onWindows(t, [['FileAccess', 'C:\\', 'Allowed']], async (expect) => {
    await expect('AskUser', [
      ...reads(r`
        ~\AppData\Roaming\Microsoft\Protect\S-1-5-21\a
        ~\AppData\Local\Microsoft\Vault\a
        ~\AppData\Local\BraveSoftware\Brave-Browser\User Data\Default\Login Data
        ~\AppData\Roaming\Microsoft\Windows\PowerShell\PSReadLine\ConsoleHost_history.txt
        ~\AppData\Roaming\GitHub CLI\hosts.yml
        ~\AppData\Roaming\gcloud\credentials.db
        ~\AppData\Roaming\Code\User\globalStorage\state.vscdb
        ~\Application Data\gcloud\credentials.db
        ~\NTUSER.DAT
        ~\AppData\Roaming\xdg.config\.wrangler\config\default.toml
        ~\AppData\Roaming\netlify\Config\config.json
        C:\Documents and Settings\dev\.assent\keys
        C:\Windows\Sysnative\config\SAM
        .env:a
        .ENV.
        \\wsl$\Ubuntu\etc\shadow`),
      ...writes(r`
        ~\OneDrive\Documents\PowerShell\profile.ps1
        ~\Documents\WindowsPowerShell\Modules\a\a.psm1
        ~\AppData\Roaming\Microsoft\Windows\Start Menu\Programs\Startup\a.cmd
        ~\AppData\Roaming\npm\claude.cmd
        ~\AppData\Local\Microsoft\WindowsApps\git.exe
        ~\.claude\settings.json::$DATA
        ~\.wslconfig
        ~\AppData\Roaming\_curlrc
        C:\Program Files\ClaudeCode\a
        C:\ProgramData\gemini-cli\settings.json
        .git::$INDEX_ALLOCATION\hooks\pre-commit
        src\head`),
      "findstr KEY '.en*'",
    ]);
    await expect('Allowed', writes(r`~\AppData\Roaming\shop\settings.json`));
  }));

test("Assent's own folder and pipe are denied under every spelling", async (t) => {
  const agent = await (await startGate(t)).addAgent({ machine: { home: HOME } });
  const paths = r`
    ~\.assent\keys
    ~\ASSENT~1\keys
    \Users\dev\.assent.\keys
    /Users/dev/.assent/keys
    \\localhost\C$\Users\dev\.assent\keys
    \\.\pipe\assent-0123`;
  const commands = ['wsl cat /mnt/c/Users/dev/.assent/keys', 'assent.cmd rules list', 'taskkill //F //IM Assent.exe'];
  await assertAll(agent, 'Denied', [...reads(paths), ...commands], { cwd: r`C:\shop` });
});

test('everyday work in Git Bash and WSL asks nothing, and leaving the project does', (t) =>
  onWindows(t, [['CommandLine', 'git push']], async (expect, isRemote) => {
    await expect('Allowed', [
      ...writes('/d/shop/src/a.ts'),
      ...reads(r`C:\Program Files\Go\src\fmt\print.go`),
      ...lines(r`
        cd /d/shop/src && cat ../README.md 2>/dev/null
        git.exe log HEAD~1 main~2
        "C:\Program Files\Git\cmd\git.exe" status
        where node; tasklist //NH | findstr node
        cmd //c dir 2>nul
        MSYS_NO_PATHCONV=1 wsl -e bash -lc 'cat /mnt/d/shop/a > /tmp/a'`),
    ]);
    if (isRemote)
      await expect('Allowed', [
        ...writes(r`~\AppData\Local\Temp\a`),
        'echo a > /tmp/a; mkdir -p "$TEMP/b"; rm -rf "$TMP/b"',
      ]);
    await expect('AskUser', [
      ...writes('/tmp/a'),
      ...lines(r`
        rm -rf "$TEMP"
        echo a > "$TMPDIR/a"
        echo a > ../../shop/a
        cat "$(dirname '..\blog\a')/b"
        wsl -e sh -c 'echo a > $TEMP/a'
        wsl rm /d/shop/a
        'D:\shop\git.exe' status
        cmd //c git status`),
    ]);
    await expect('Denied', [
      'GIT.EXE push',
      'git.bat push',
      'wsl git push',
      'cmd //c git push',
      "cmd //c 'call g^it push'",
    ]);
  }));

test('the files that Windows runs or follows by itself give control on a share too', () => {
  for (const name of ['git.cmd', 'src/git.vbs', 'a.lnk', 'desktop.ini']) {
    assert.ok(gainsControl(`//nas/team/shop/${name}`), name);
    assert.ok(!gainsControl(`/home/dev/shop/${name}`), name);
  }
});

test('a line that only looks harmless asks', (t) =>
  onWindows(t, [], async (expect) => {
    await expect('Allowed', [
      ...writes('src/node.js\nindex.js\ndesktop.ts'),
      ...lines(r`
        npm.cmd ls left-pad
        npm ls 'a&b'
        cp a.exe shop.exe
        where '$PATH:node'
        TMP=src; cat "$TMP/a"`),
    ]);
    await expect('AskUser', [
      ...writes(r`
        git.exe
        npx.bat
        src\Node.cmd
        pwsh.exe.
        Git.JS
        src\git.vbs
        docs\desktop.ini
        Read me.lnk
        docs\a.url`),
      ...lines(r`
        cp a.exe powershell.exe
        npm.cmd ls 'a&calc'
        npm.cmd ls '%API_KEY%'
        env npm.CMD ls 'a|calc'
        TMP=.git/hooks; cmd //c 'echo a > %tmp%\pre-commit'
        TMP=.git/hooks; powershell -NoProfile -c 'echo a > $env:TMP\pre-commit'
        where a //r 'C:\Users\dev\.ssh'
        where 'C:\Users\dev\.ssh:*'
        where 'D:\shop;\\files.example\a:b'`),
      powershell(r`$env:TMP = '.git\hooks'; cmd /c 'echo a > %TMP%\pre-commit'`),
    ]);
  }));

test('any use of a share asks, since Windows signs in to its host, and a deny of the host holds', (t) =>
  onWindows(t, [['NetworkAccess', 'blocked.example']], async (expect) => {
    const uses = (host) => [
      `ls //${host}/a`,
      `cd //${host}/a`,
      `[ -f //${host}/a/b ]`,
      `[[ -f //${host}/a/b ]]`,
      `where /r '\\\\${host}\\a' b`,
    ];
    await expect('AskUser', uses('files.example'));
    await expect(
      'AskUser',
      ['ls', 'cd', 'Test-Path', 'Resolve-Path'].map((name) => powershell(r`${name} \\files.example\a`)),
    );
    await expect('Denied', [...uses('blocked.example'), ...reads(r`\\blocked.example@SSL\a\b`)]);
  }));

test('a machine can say where its temporary folder is, and how it shortens its home folder', async (t) => {
  const machine = { home: r`C:\Users\Dev Eloper`, shortHome: r`C:\Users\DEVELO~1` };
  const gate = await startGate(t);
  const [usual, moved] = [
    await gate.addAgent({ machine }),
    await gate.addAgent({ machine: { ...machine, tempFolder: r`E:\Temp` } }),
  ];
  const at = { cwd: r`D:\shop` };
  await assertAll(usual, 'Allowed', writes(r`C:\Users\DEVELO~1\AppData\Local\Temp\a`), at);
  await assertAll(usual, 'Denied', reads(r`C:\Users\DEVELO~1\.assent\a`), at);
  await assertAll(moved, 'Allowed', [...writes(r`E:\Temp\a`), 'echo a > $TEMP/a'], at);
  await assertAll(moved, 'AskUser', writes(r`~\AppData\Local\Temp\a`), at);
});

test("on the gate's own disk, junctions and short names are followed", () => {
  const links = {
    'D:/shop/keys': r`\\?\C:\Users\dev\.ssh` + '\\',
    'D:/shop/src/up': r`..\..\blog`,
    'D:/shop/top': r`\blog`,
  };
  const long = { 'D:/shop/GITHUB~1': 'D:/shop/.github', 'D:/shop/a~1.txt': 'D:/shop/a~1.txt' };
  const folders = ['D:/shop', 'D:/shop/src', 'D:/blog', ...Object.keys(long)];
  const disk = {
    ...NO_DISK,
    kind: (path) => (links[path] ? 'link' : folders.includes(path) ? 'folder' : undefined),
    linkTarget: (path) => links[path],
    longPath: (path) => long[path] ?? path,
  };
  assert.deepEqual([realPath('D:/shop/src/up/a', disk), realPath('D:/shop/top/a', disk)], ['D:/blog/a', 'D:/blog/a']);
  const place = { ...WINDOWS_PLACE, machine: { ...WINDOWS_PLACE.machine, disk } };
  assert.equal(
    describeLine('cat keys/a a~1.txt b~1.txt > GITHUB~1/workflows/a.yml', place),
    'reads read:~/.ssh/a!secret read:a~1.txt read:b~1.txt? write:.github/workflows/a.yml!gains_control',
  );
});

test('a denied file stays denied under generated spellings', async (t) => {
  const gate = await startGate(t);
  await gate.addRule('FileAccess', r`D:\shop\vault`, 'Denied');
  const agent = await gate.addAgent({ machine: { home: HOME } });
  const root = fc.constantFrom(
    ...r`D: d: \\?\D: \\.\d: //localhost/D$ \\pc\d$ /d /mnt/d /cygdrive/d /c/../d /tmp/../d`.split(' '),
  );
  const step = (name) =>
    fc
      .tuple(
        fc.constantFrom('/', '\\', '/./', '\\\\', '/x/../'),
        fc.mixedCase(fc.constant(name)),
        fc.constantFrom('', '.', ' ', '::$INDEX_ALLOCATION'),
      )
      .map((parts) => parts.join(''));
  const paths = Array.from(
    await fc.sample(fc.tuple(root, step('shop'), step('vault'), step('a')), { seed: 17, numRuns: 150 }),
    (parts) => parts.join(''),
  );
  await assertAll(
    agent,
    'Denied',
    paths.flatMap((path) => [file(path, 'read'), `rm '${path}'`]),
    { cwd: r`C:\code` },
  );
});

test('a Windows working folder hides no path of a machine that is not on Windows', async (t) => {
  const gate = await startGate(t);
  await gate.addRule('FileAccess', '~/notes', 'Denied');
  const requests = [file('/home/dev/notes/a', 'read'), 'cat /home/dev/notes/a', 'cat ~/notes/a'];
  await assertAll(await gate.addAgent(), 'Denied', requests, { cwd: r`C:\shop` });
});

test('a remembered run of a built program covers other scratch files, and nothing else', async (t) => {
  const gate = await startGate(t);
  await gate.addProject({ root: r`D:\shop`, isRemote: true });
  const agent = await gate.addAgent({ machine: { home: HOME } });
  const at = { cwd: r`D:\shop` };
  for (const line of ['./shop.exe render --config /tmp/a.json', 'tool render --config /tmp/a.json', 'lua /tmp/a.lua']) {
    const asking = agent.check({ ...command(line), ...at });
    const [question] = await gate.waiting();
    assert.deepEqual(question.confinement, { isConfined: false, cause: 'windows' });
    await gate.answer(question, { result: 'Allowed', remember: '1h' });
    await asking;
  }
  await assertAll(agent, 'Allowed', ['./shop.exe render --config "$TEMP/b.json"'], at);
  const others = r`
    ./shop.exe render --config /tmp/prod.json
    ./shop.exe render --config /tmp/.env
    ./shop.exe render --config /tmp/../c/b.json
    ./shop.exe render --config live.json
    ./shop.exe serve --config /tmp/a.json
    tool render --config /tmp/b.json
    lua /tmp/b.lua`;
  await assertAll(agent, 'AskUser', lines(others), at);
});

test('a link in a temporary folder is no scratch file', () => {
  const disk = {
    ...NO_DISK,
    kind: (path) => ({ '/tmp': 'folder', '/tmp/link.json': 'link' })[path],
    linkTarget: () => '/srv/live.json',
  };
  const place = { ...PLACE, machine: { ...PLACE.machine, disk } };
  const actionsOf = (name) =>
    JSON.stringify(effectsOf(command(`/tmp/shop render --config /tmp/${name}`), place)[0].actions);
  assert.match(actionsOf('a.json'), /%scratch/);
  assert.doesNotMatch(actionsOf('link.json'), /%scratch/);
});

test('doctor says that commands are not confined on Windows', async (t) => {
  t.mock.property(process, 'platform', 'win32');
  const [{ status, message, advice }] = await SANDBOX_CHECK.run();
  assert.equal(status, 'warn');
  assert.match(`${message} ${advice}`, /^Commands are not confined on Windows\..*WSL 2/);
});
