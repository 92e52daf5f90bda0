import { hashPassword, verifyPassword } from './passwords.js';

test('each hash has a salt of its own', async () => {
  const hashes = await Promise.all([hashPassword('same password'), hashPassword('same password')]);
  expect(hashes[0].split(':').at(-1)).not.toBe(hashes[1].split(':').at(-1));
  expect(await verifyPassword('same password', hashes[1])).toBe(true);
});

test('a stored hash is checked at the cost that it names', async () => {
  const stored = 'scrypt:1024:8:1:salt:6KWDSVsqnD2gLf9clzZ2QI5Mkx3egJjT1KdsImV5H4s';
  expect(await verifyPassword('old password', stored)).toBe(true);
  expect(await verifyPassword('new password', stored)).toBe(false);
});
