// Nothing here opens a connection: the gate only judges.
import { expect, test } from 'vitest';
import { createGate, isPublicAddress } from './rules.js';

test.each([
  ...[
    '127.0.0.1',
    '127.1',
    '2130706433',
    '0x7f.1',
    '0177.0.0.1',
    '127.0.0.1.',
    '１２７.０.０.１',
    '%31%32%37.0.0.1',
    '0',
  ],
  ...[
    '10.0.0.1',
    '172.16.0.1',
    '192.168.0.1',
    '169.254.0.1',
    '100.64.0.1',
    '198.18.0.1',
    '224.0.0.1',
    '255.255.255.255',
  ],
  ...['[::]', '[::1]', '[::ffff:127.0.0.1]', '[::ffff:a00:1]', '[::127.0.0.1]', '[64:ff9b::a00:1]', '[2002:7f00:1::]'],
  ...['[fe80::1]', '[fd00::1]', '[fec0::1]', '[ff02::1]', '[2001:db8::1]'],
])('%s is not public', (host) => {
  expect(() => createGate({}).checkUrl(`http://${host}/`)).toThrow(/not on the public internet/);
});

test.each(['8.8.8.8', '172.32.0.1', '2606:4700::1111', '::ffff:8.8.8.8', '64:ff9b::808:808'])(
  '%s is public',
  (address) => {
    expect(isPublicAddress(address)).toBe(true);
  },
);

test.each([
  ['file:///etc/hostname', /whole URL/],
  ['example.com/page', /whole URL/],
  ['https://good.test@bad.test/', /user name and password before "@bad.test"/],
  ['https://:secret@good.test/', /user name and password/],
  [`https://good.test/${'a'.repeat(20_000)}`, /Shorten/],
])('bad URL %# is refused', (url, message) => {
  expect(() => createGate({}).checkUrl(url)).toThrow(message);
});

test('domain lists match whole labels in any spelling, and block wins', () => {
  const { checkUrl } = createGate({
    allowDomains: ['Good.test', '*.sub.test', 'bücher.test', '8.8.8.8'],
    blockDomains: ['no.good.test.', '8.8.8.8'],
  });
  for (const host of ['good.test', 'a.GOOD.test.', 'a.sub.test', 'xn--bcher-kva.test'])
    expect(checkUrl(`https://${host}`)).toBeInstanceOf(URL);
  for (const host of [
    'notgood.test',
    'good.test.bad.test',
    'sub.test',
    'bad.test\\@good.test',
    'bad.test#@good.test',
  ]) {
    expect(() => checkUrl(`https://${host}`)).toThrow(/not allowed/);
  }
  for (const host of ['no.good.test', 'a.NO.good.test..', '[::ffff:8.8.8.8]'])
    expect(() => checkUrl(`https://${host}`)).toThrow(/blocks/);
  expect(() => createGate({ allowDomains: [] }).checkUrl('https://good.test')).toThrow(/none/);
});

test.each([
  { blockDomains: ['https://bad.test'] },
  { blockDomains: ['bad.test:80'] },
  { blockDomains: 'bad.test' },
  { allowAddresses: ['localhost'] },
])('the rule %j is an error, not ignored', (rules) =>
  expect(() => createGate(rules)).toThrow(expect.objectContaining({ code: 'config' })),
);

test('a name keeps only the addresses that are public or allowed', async () => {
  const resolve = async () => ['10.1.2.3', '::1', '::ffff:192.168.0.1'];
  await expect(createGate({ resolve }).resolve('a.test')).rejects.toThrow(/a.test is not on the public internet/);
  await expect(createGate({ resolve, allowDomains: ['a.test'] }).resolve('a.test')).rejects.toThrow(/public/);
  expect(await createGate({ resolve, allowAddresses: ['10.0.0.0/8'] }).resolve('a.test')).toEqual(['10.1.2.3']);
  expect(await createGate({ resolve: async () => ['10.1.2.3', '8.8.8.8'] }).resolve('a.test')).toEqual(['8.8.8.8']);
});
