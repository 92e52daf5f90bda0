import { missingSql } from './scratch.js';

const sql = await missingSql();
if (sql) {
  console.error(`The migrations lack this. Write it with "npm run db:new NAME".\n\n${sql}`);
  process.exitCode = 1;
} else {
  console.log('The migrations match the schema.');
}
