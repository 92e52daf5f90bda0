import { useScene } from '../runs/scene.js';
import { tablesOf } from './api.js';

const scene = useScene({ env: { WAGGLE_QUERY_TIMEOUT_MS: '4000' } });

test('a query past its time is stopped, and the next one is answered', async () => {
  const api = tablesOf(scene.stack);
  const { id } = await api.open('sales.csv', 'amount\n1\n2\n');
  const endless = 'SELECT max(hash(range)) FROM range(1000000000000000)';
  await expect(api.query(id, endless)).rejects.toThrow('WAGGLE_QUERY_TIMEOUT_MS');
  expect(await api.rows(id, 'SELECT sum(amount) FROM sales')).toEqual([[3]]);
});
