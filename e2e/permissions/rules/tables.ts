import { filesOf } from '../../library/api.js';
import { unique } from '../world.js';

const tableOf = (person) =>
  filesOf(person).upload('days.csv', `day,what\n01/02/2024,${unique('x')}`);

async function inLibrary(person) {
  return (await filesOf(person).add(await tableOf(person))).id;
}

const sql = 'SELECT count(*) FROM days';
const settling = (fileId) => ({
  input: { fileId, table: 'days', column: 'day', reading: 'DAY_FIRST' },
});

export const tables = {
  queryFile: [
    { who: 'owner', given: async ({ people }) => ({ fileId: await tableOf(people.owner), sql }) },
    {
      who: 'viewer',
      given: async ({ people }) => ({ fileId: await inLibrary(people.owner), sql }),
    },
  ],
  settleColumn: [
    { who: 'owner', given: async ({ people }) => settling(await tableOf(people.owner)) },
    { who: 'admin', given: async ({ people }) => settling(await inLibrary(people.admin)) },
  ],
};
