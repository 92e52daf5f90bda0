import { loadPreparation } from './global-setup.js';

export default async function tearDown() {
  const folder = process.env.WAGGLE_TEST_FOLDER;
  if (folder) await (await loadPreparation()).cleanUp(folder);
}
