import assert from 'node:assert/strict';
import { test } from 'node:test';
import { admitConnection } from '../../../src/main/network/arrival.ts';
import { planFor, sharedUrl } from '../../../src/main/network/plan.ts';
import { Bind, Exposure, Mode, SOLO } from '../../../src/shared/deployment.ts';

// Nothing here listens or connects: these addresses are only judged.
const [LAN, TAILNET, INTERNET] = ['192.168.1.5', '100.101.1.2', '93.184.215.14'];
const INTERFACES = { lo: ['127.0.0.1', '::1'], eth0: [LAN], tailscale0: [TAILNET] };
const TEAM = { mode: 'authenticated' };
const CERT = { certFile: '/etc/gate.pem', keyFile: '/etc/gate.key' };
const URL_SET = { publicUrl: 'https://gate.example.com' };
const PROXY = { ...URL_SET, proxies: ['192.168.1.9'] };

const plan = (changes, interfaces = INTERFACES) => planFor({ ...SOLO, ...changes }, interfaces);

function outcome(changes, interfaces) {
  const { reason, endpoints } = plan(changes, interfaces);
  return reason ?? endpoints.map(({ address, isTls }) => (isTls ? `tls:${address}` : address)).join(' ');
}

const [HERE, OFF, NO_URL] = ['127.0.0.1', 'trusted_off_loopback', 'public_without_url'];
const thrice = (each) => [each, each, each];

/** With nothing else; with a certificate and a URL; with a proxy and a URL. */
const OUTCOMES = {
  'local_trusted private loopback': [HERE, 'trusted_published', 'trusted_published'],
  'local_trusted private lan': thrice(OFF),
  'local_trusted private tailnet': thrice(OFF),
  'local_trusted private custom': thrice(OFF),
  'local_trusted public loopback': thrice('trusted_public'),
  'local_trusted public lan': thrice('trusted_public'),
  'local_trusted public tailnet': thrice('trusted_public'),
  'local_trusted public custom': thrice('trusted_public'),
  'authenticated private loopback': [HERE, `tls:${HERE}`, HERE],
  'authenticated private lan': ['unencrypted', `${HERE} tls:${LAN}`, `${HERE} ${LAN}`],
  'authenticated private tailnet': [`${HERE} ${TAILNET}`, `${HERE} tls:${TAILNET}`, `${HERE} ${TAILNET}`],
  'authenticated private custom': ['unencrypted', `${HERE} tls:${LAN}`, `${HERE} ${LAN}`],
  'authenticated public loopback': [NO_URL, `tls:${HERE}`, HERE],
  'authenticated public lan': [NO_URL, `${HERE} tls:${LAN}`, `${HERE} ${LAN}`],
  'authenticated public tailnet': thrice('public_tailnet'),
  'authenticated public custom': [NO_URL, `${HERE} tls:${LAN}`, `${HERE} ${LAN}`],
};

test('every mode, exposure and bind has its outcome', () => {
  const found = {};
  for (const mode of Mode.options)
    for (const exposure of Exposure.options)
      for (const bind of Bind.options) {
        const pair = { mode, exposure, bind, address: bind === 'custom' ? LAN : '' };
        found[`${mode} ${exposure} ${bind}`] = [{}, { ...CERT, ...URL_SET }, PROXY].map((more) =>
          outcome({ ...pair, ...more }),
        );
      }
  assert.deepEqual(found, OUTCOMES);
});

test('each unsafe or mistaken value has its reason', () => {
  const custom = (address) => ({ ...CERT, bind: 'custom', address });
  const cases = [
    [{ bind: 'tailnet' }, 'no_tailnet', { wwan0: [TAILNET] }],
    [{ bind: 'tailnet' }, `${HERE} ${TAILNET} fd7a:115c:a1e0::1`, { utun4: [TAILNET, 'fd7a:115c:a1e0::1'] }],
    [{ ...CERT, bind: 'lan' }, 'no_lan', { eth0: [INTERNET] }],
    [custom(''), 'bad_address'],
    [custom('10.9.9.9'), 'foreign_address'],
    [custom('0.0.0.0'), 'tls:0.0.0.0'],
    [custom('0.0.0.0'), 'private_on_internet', { eth0: [INTERNET] }],
    [custom(INTERNET), 'private_on_internet', { eth0: [INTERNET] }],
    [{ bind: 'custom', address: '::' }, 'unencrypted'],
    [{ address: LAN }, 'stray_address'],
    [{ ...CERT, exposure: 'public', publicUrl: 'http://gate.example.com' }, 'bad_url'],
    [{ ...CERT, publicUrl: 'https://gate.example.com/assent' }, 'bad_url'],
    [{ ...URL_SET, exposure: 'public' }, 'unencrypted'],
    [{ certFile: CERT.certFile }, 'half_certificate'],
    [{ proxies: [LAN] }, 'proxy_without_url'],
    [{ ...URL_SET, proxies: ['0.0.0.0/0'] }, 'bad_proxy'],
    [{ allowedHosts: ['*.example.com'] }, 'bad_host'],
  ];
  for (const [changes, expected, interfaces] of cases)
    assert.equal(outcome({ ...TEAM, ...changes }, interfaces), expected, JSON.stringify(changes));
  assert.equal(
    sharedUrl(plan({ ...TEAM, ...CERT, bind: 'lan', allowedHosts: ['Gate.lan'] }), 8417),
    'https://gate.lan:8417',
  );
});

test('a proxy is believed only from its own address, and nobody behind one is local', () => {
  const proxied = plan({ ...TEAM, ...PROXY, bind: 'lan' });
  const arrive = (peer, headers) =>
    admitConnection(proxied, { peer, isTls: false, headers: { host: 'gate.example.com', ...headers } });
  const forged = { 'x-forwarded-for': '127.0.0.1, 10.0.0.7', 'x-forwarded-proto': 'https' };

  assert.deepEqual(arrive('::ffff:192.168.1.9', forged), { address: '10.0.0.7', isLocal: false, isHttps: true });
  assert.deepEqual(arrive(HERE, { ...forged, host: 'localhost' }), { address: HERE, isLocal: false, isHttps: false });
  assert.equal(arrive(HERE, {}).isLocal, false);
  assert.equal(arrive('192.168.1.9', { host: 'localhost' }).isLocal, false);
  assert.equal(arrive(HERE, { host: 'localhost:8417' }).isLocal, true);
  assert.throws(() => arrive('192.168.1.8', forged), /unencrypted/);
  assert.throws(() => arrive(undefined, {}), /unencrypted/);
  assert.throws(() => arrive('192.168.1.9', { 'x-forwarded-proto': 'http' }), /unencrypted/);
  assert.throws(() => arrive('192.168.1.9', { host: 'other.example.com' }), /Host/);
  assert.throws(() => arrive('192.168.1.9', { origin: 'http://gate.example.com' }), /Origin/);
});
