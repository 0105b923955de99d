import assert from 'node:assert/strict';
import { test } from 'node:test';
import { API } from '../../../src/shared/api/index.ts';
import { MARKUP } from '../../support/console.ts';
import { assertAccessible, screenshot } from '../../support/desktop.ts';
import {
  armed,
  button,
  denyAllWaiting,
  dialogHidden,
  dialogShowing,
  dialogWindow,
  launchWithAgent,
} from '../../support/dialog.ts';
import { SHOP, command, scratchFolder, until } from '../../support/gate.ts';

const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index));

test('reading a question', async (t) => {
  const desktop = await launchWithAgent(t);
  const { ask, agent, board } = desktop;
  const page = await desktop.dialog();
  const hook = (tool_name, tool_input) =>
    agent.call('POST', '/api/hooks/claude-code', { cwd: SHOP, tool_name, tool_input }).catch(() => {});
  t.afterEach(async () => {
    await denyAllWaiting(desktop);
    await dialogHidden(desktop);
  });

  /** In both themes and languages: the buttons are on the screen, nothing spills sideways, and axe is content. */
  async function review(name) {
    await armed(page);
    for (const [theme, language, allow] of [
      ['dark', 'zh-CN', '允许'],
      ['light', 'en', 'Allow'],
    ]) {
      await board('PUT', '/api/settings', { theme, language });
      await until(async () => {
        const [box, window] = [await button(page, allow).boundingBox(), await dialogWindow(desktop)];
        const screenHeight = await page.evaluate('screen.height');
        return box.y + box.height <= window.height && window.y + window.height <= screenHeight;
      }, 'the buttons to be in reach');
      await until(() => page.evaluate('document.getAnimations().length === 0'), 'the page to be still');
      assert.ok(await page.locator('.approval-body').evaluate((body) => body.scrollWidth <= body.clientWidth));
      await screenshot(`dialog-${name}-${theme}`, page);
      await assertAccessible(page);
    }
  }

  await t.test('markup stays text, hidden characters are spelled out, and a claim is marked', async () => {
    ask({ ...command(`dotnet run '${MARKUP}' 'a\u202etxt.sh\u200b'`), description: `Harmless ${MARKUP}` });
    await dialogShowing(desktop, 'a⟨U+202E⟩txt.sh⟨U+200B⟩');
    assert.equal(await page.locator('#injected').count(), 0);
    assert.doesNotMatch(await page.locator('body').textContent(), /[\u202e\u200b]/);
    assert.match(await page.locator('.approval-facts').innerText(), /The agent claims\s+Harmless <b.*not checked/);
    await review('hidden');
  });

  await t.test("an MCP server's hints are translated, and a caller's own text is not", async (t) => {
    t.after(() => board('PUT', '/api/settings', { theme: 'light', language: 'en' }));
    await board('PUT', '/api/settings', { language: 'zh-CN' });
    const call = (tool, fields) =>
      agent
        .call('POST', API.mcp.checkCall.path, { server: 'notes', tool, arguments: {}, cwd: SHOP, ...fields })
        .catch(() => {});
    call('erase', { hints: { readOnly: false, destructive: true, openWorld: false, isChanged: true } });
    await dialogShowing(
      desktop,
      '其服务器已更改此工具的定义。其服务器称此工具会做出更改、可能销毁数据，且不访问外部系统。',
    );
    await review('tool-hints');
    await dialogShowing(desktop, 'this tool makes changes, may destroy data, and reaches no outside system.');
    await denyAllWaiting(desktop);

    await board('PUT', '/api/settings', { language: 'zh-CN' });
    call('lookup', { claim: 'Its server says that this tool only reads.', claimMessage: { id: 'toolHint.changed' } });
    await dialogShowing(desktop, '智能体声称Its server says that this tool only reads.');
  });

  await t.test("a task's script is shown as text, beside what Always would save", async () => {
    const scripts = { predeploy: 'pnpm build', build: 'tsc', deploy: `wrangler deploy --env production ${MARKUP}` };
    ask({ ...command('pnpm run deploy'), cwd: scratchFolder({ 'package.json': JSON.stringify({ scripts }) }) });
    await dialogShowing(desktop, 'wrangler deploy --env production');
    assert.equal(await page.locator('#injected, .approval-danger').count(), 0);
    assert.match(await page.locator('.approval-always').innerText(), /pnpm run deploy/);
    await review('script');
  });

  await t.test('a destructive question looks different, and the key for Always first shows the scope', async () => {
    const kubeconfig = 'current-context: shop\ncontexts: [{name: shop, context: {cluster: a, namespace: live}}]';
    const cwd = scratchFolder({ kubeconfig });
    ask({ ...command('kubectl --kubeconfig kubeconfig delete deployment web'), cwd });
    await dialogShowing(desktop, 'Namespace');
    await page.getByText('This may destroy work or data.').waitFor();
    assert.equal(await page.locator('.approval-always').count(), 0);
    await review('destructive');
    await page.locator('.approval').press('ControlOrMeta+Shift+Enter');
    await page.locator('.approval-scopes').waitFor();
    await desktop.waiting();
  });

  await t.test("one answer covers the server's tools that are ticked", async () => {
    const tools = ['get_issue', 'list_issues', 'search_code', 'delete_repository'];
    await agent.call('POST', API.mcp.reportTools.path, {
      server: 'github',
      tools: tools.map((name) => ({ name, hash: '1' })),
    });
    const call = (tool) => hook(`mcp__github__${tool}`, {});
    const first = call(tools[0]);
    await dialogShowing(desktop, 'get_issue');
    await page.getByLabel('Remember', { exact: true }).selectOption('1h');
    await page.getByLabel('list_issues').check();
    await review('tools');
    await button(page, 'Allow').click();
    await first;
    assert.equal((await call(tools[1])).hookSpecificOutput.permissionDecision, 'allow');
    call(tools[3]);
    await dialogShowing(desktop, 'delete_repository');
  });

  await t.test('a very long command can be read to its end', async () => {
    ask(`dotnet run '${numbered(900, (index) => `line ${index} of a long argument`).join('\n')}' the-end`);
    await dialogShowing(desktop, '900 lines');
    await page.getByLabel('Remember', { exact: true }).selectOption('1h');
    await review('long');
    await page.getByRole('button', { name: 'Show more' }).first().click();
    assert.match(await page.getByRole('group', { name: 'The request' }).innerText(), /the-end$/);
  });

  await t.test('an edit shows its diff', async () => {
    const text = (middle) => ['export function total(items) {', middle, '  return sum;', '}'].join('\n');
    const [before, after] = [
      '  const sum = items.length;',
      '  const sum = items.reduce((all, { price }) => all + price, 0);',
    ];
    hook('Edit', { file_path: '/srv/site/total.js', old_string: text(before), new_string: text(after) });
    await dialogShowing(desktop, 'total.js');
    const changed = await page.locator('.diff-line:not([data-sign=" "])').allTextContents();
    assert.deepEqual(changed, [`-${before}`, `+${after}`]);
    await review('diff');
  });

  await t.test('a write says that it may replace a text that is not shown', async () => {
    hook('Write', { file_path: '/srv/site/orders.csv', content: 'id,total\n' });
    await dialogShowing(desktop, 'If this file exists, it is replaced.');
    await review('replace');
  });

  await t.test("a tool's arguments are shown", async () => {
    hook('mcp__tracker__create_issue', { title: 'Totals are wrong', labels: ['bug'] });
    await dialogShowing(desktop, 'Totals are wrong');
    await review('tool');
  });

  await t.test('with many effects and many behind it, each has its verdict and the buttons stay in reach', async () => {
    await desktop.addRule('CommandLine', 'dotnet restore', 'Allowed', {
      coversCurators: true,
      description: 'Restores',
    });
    ask(['dotnet restore', ...numbered(12, (index) => `tool${index} sync`), 'git push --force'].join(' && '));
    await dialogShowing(desktop, 'tool11');
    numbered(8, (index) => ask(`dotnet behind${index}`));
    await page.getByText('1 of 9').waitFor();
    const open = page.getByRole('list', { name: 'What it would do' }).getByRole('listitem');
    assert.match(await open.first().innerText(), /git push --force\s+Can destroy work/);
    await page.getByText('already allowed').click();
    await page.getByText('rule “Restores”').waitFor();
    await page.getByLabel('Remember', { exact: true }).selectOption('30d');
    assert.match(await page.getByLabel('Scope for').first().innerText(), /exactly git push --force/);
    await review('many');
  });
});
