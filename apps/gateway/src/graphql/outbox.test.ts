import { jest } from '@jest/globals';
import { Outbox } from './outbox.js';

const LARGE = 'x'.repeat(100_000);

function open() {
  const line = { unsent: [], write: (_, sent) => line.unsent.push(sent), drop: jest.fn() };
  const limits = { WAGGLE_MAX_UNSENT_BYTES: 250_000, WAGGLE_SEND_TIMEOUT_MS: 1000 };
  return { line, outbox: new Outbox(line, limits) };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('one message over the limit passes, and its sender waits until it has left', async () => {
  const { line, outbox } = open();
  const done = jest.fn();
  const sending = outbox.send(LARGE.repeat(5)).then(done);
  await jest.advanceTimersByTimeAsync(999);
  expect(done).not.toHaveBeenCalled();
  line.unsent.shift()();
  await sending;
  await jest.advanceTimersByTimeAsync(5000);
  expect(line.drop).not.toHaveBeenCalled();
});

test('senders that together pass the limit drop the client, and are let go when it closes', async () => {
  const { line, outbox } = open();
  const sending = Promise.all(Array.from({ length: 10 }, () => outbox.send(LARGE)));
  expect(line.unsent).toHaveLength(3);
  expect(line.drop).toHaveBeenCalledTimes(1);
  outbox.close();
  await sending;
});

test('time counts from the last progress, also after a long silence', async () => {
  const { line, outbox } = open();
  jest.advanceTimersByTime(5000);
  await outbox.send('one');
  await outbox.send('two');
  jest.advanceTimersByTime(900);
  line.unsent.shift()();
  jest.advanceTimersByTime(900);
  await outbox.send('three');
  expect(line.drop).not.toHaveBeenCalled();
  jest.advanceTimersByTime(100);
  expect(line.drop).toHaveBeenCalledTimes(1);
});
