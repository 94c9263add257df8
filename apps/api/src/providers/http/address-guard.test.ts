import { expect, test } from 'vitest';
import { assertNoPrivateLiteral, isPublicAddress, PrivateAddressError } from './address-guard.ts';

test.each(['8.8.8.8', '172.32.0.1', '2606:4700::1111', '::ffff:8.8.8.8', '64:ff9b::808:808'])(
  '%s is public',
  (address) => {
    expect(isPublicAddress(address)).toBe(true);
  },
);

test.each([
  ...['127.0.0.1', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.1.1', '100.64.0.1', '224.0.0.1'],
  ...['::1', '::', 'fe80::1', 'fd00::1', 'fec0::1', '::ffff:10.0.0.1', '::a00:1', '64:ff9b::a00:1', '2002:a00:1::'],
  ...['', 'example.com'],
])('%j is not', (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each(['http://2130706433', 'http://0x7f.1', 'http://[::ffff:7f00:1]'])('%s is seen to be loopback', (url) => {
  expect(() => assertNoPrivateLiteral(new URL(url))).toThrow(PrivateAddressError);
});
