import { Link, useLocation } from 'wouter';
import { changeSettings, useSettings } from '../gate/settings.ts';
import { attempt, Switch, type Screen } from '../ui/index.ts';
import { useMessages } from './messages.ts';

const ICON = new URL('../../../resources/icons/assent.svg', import.meta.url).href;

function Entry({ path, nav }: { path: string; nav: NonNullable<Screen['nav']> }) {
  const [location] = useLocation();
  const [title, count, isShown] = [nav.useTitle(), nav.useCount?.(), nav.useIsShown?.() ?? true];
  if (!isShown) return null;
  // A pattern's optional tail is left off, and a screen stays current for the addresses under it.
  const href = path.replace(/\/[:*].*/, '');
  return (
    <Link href={href} aria-current={`${location}/`.startsWith(`${href}/`) ? 'page' : undefined}>
      <nav.icon aria-hidden />
      <span className="truncate">{title}</span>
      {count ? <span className="count">{count}</span> : null}
    </Link>
  );
}

export function Sidebar({ screens }: { screens: Screen[] }) {
  const t = useMessages();
  const denyAll = useSettings((settings) => settings.denyAll ?? false);
  return (
    <aside className="sidebar">
      <div className="brand">
        <img src={ICON} alt="" />
        Assent
      </div>
      <nav aria-label={t('screens')}>
        {screens.map(({ path, nav }) => nav && <Entry key={path} path={path} nav={nav} />)}
      </nav>
      <div className="foot">
        {screens.map(({ path, SidebarFooter }) => SidebarFooter && <SidebarFooter key={path} />)}
        <Switch isSelected={denyAll} onChange={(denyAll) => attempt(() => changeSettings({ denyAll }))}>
          {t('denyAll')}
        </Switch>
      </div>
    </aside>
  );
}
