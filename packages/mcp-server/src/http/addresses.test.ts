import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seed } from '../../../../scripts/seed.mjs';
import { clientAddress, isWithin, parseAddress, parseRange } from './addresses.js';

const groups = (value, count, width) =>
  Array.from({ length: count }, (_, n) => (value >> BigInt((count - 1 - n) * width)) & ((1n << BigInt(width)) - 1n));
const v4 = (value) => groups(value, 4, 8).join('.');
const v6 = (value) =>
  groups(value, 8, 16)
    .map((group) => group.toString(16))
    .join(':');
const MAPPED = 0xffffn << 32n;
const allows = (range, address) => isWithin(parseAddress(address), [parseRange(range)]);
/** A network, a prefix length, and an address that differs in one bit: inside exactly if that bit is past the prefix. */
const cases = (size) =>
  fc.tuple(fc.bigInt(0n, (1n << BigInt(size)) - 1n), fc.nat(size), fc.nat(size - 1)).map(([network, bits, flip]) => ({
    network,
    bits,
    address: network ^ (1n << BigInt(size - 1 - flip)),
    inside: flip >= bits,
  }));
const check = (arbitrary, holds) => fc.assert(fc.property(arbitrary, holds), { seed, numRuns: 500 });

test('an IPv4 range holds exactly its addresses, in plain and mapped spellings of both', () => {
  check(cases(32), ({ network, bits, address, inside }) => {
    for (const range of [`${v4(network)}/${bits}`, `::ffff:${v4(network)}/${bits + 96}`]) {
      for (const spelling of [v4(address), `::ffff:${v4(address)}`, v6(MAPPED | address).toUpperCase()]) {
        expect(allows(range, spelling)).toBe(inside);
      }
    }
    expect([allows(v4(network), v4(network)), allows(v4(network), v4(address))]).toEqual([true, false]);
  });
});

test('an IPv6 range holds exactly its addresses, long or compressed', () => {
  check(cases(128), ({ network, bits, address, inside }) => {
    fc.pre(network >> 32n !== 0xffffn && address >> 32n !== 0xffffn);
    const compressed = new URL(`http://[${v6(address)}]`).hostname.slice(1, -1);
    for (const spelling of [v6(address), compressed]) expect(allows(`${v6(network)}/${bits}`, spelling)).toBe(inside);
  });
});

test('the families stay apart', () => {
  expect([allows('0.0.0.0/0', '::1'), allows('::/0', '10.0.0.1'), allows('::/0', '::ffff:10.0.0.1')]).not.toContain(
    true,
  );
});

test.each([
  '',
  'localhost',
  '10.1',
  '010.0.0.1',
  '0x7f.0.0.1',
  '10.0.0.0/33',
  '10.0.0.0/',
  '::/129',
  '::ffff:1.2.3.4/8',
])('%j is no range', (text) => expect(() => parseRange(text)).toThrow('is not an IP address or range'));

test.each([
  ['10.9.9.9', '192.0.2.1', '10.9.9.9'],
  ['10.0.0.1', undefined, '10.0.0.1'],
  ['::ffff:10.0.0.1', '127.0.0.1, 192.0.2.1, 10.0.0.2', '192.0.2.1'],
  ['10.0.0.1', '192.0.2.1:5000', '192.0.2.1'],
  ['10.0.0.1', '[2001:db8::1]:5000', '2001:db8::1'],
  ['10.0.0.1', '127.0.0.1, unknown', undefined],
])('from %s with X-Forwarded-For %s, the client is %s', (socket, header, client) => {
  expect(clientAddress(socket, header, [parseRange('10.0.0.0/24')])?.toString()).toBe(client);
});
