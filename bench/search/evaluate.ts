// Measures nDCG@10 through the public API: npm run eval:search -- DATA_FOLDER
import { startStack, type Stack } from '@waggle/testing';
import PQueue from 'p-queue';
import { sum } from '../measure/statistics.js';
import { collectionsIn, type Collection } from './collections.js';
import { newWorkspace, search, uploadAndRead } from './requests.js';

const DEPTH = 10;
/** Enough passages to name ten documents. */
const PASSAGES = 30;

const discounted = (gains: number[]) => sum(gains.map((gain, at) => gain / Math.log2(at + 2)));

/** Each document is a file, and ranks where its best passage does. */
async function evaluate(stack: Stack, { name, documents, questions }: Collection): Promise<number> {
  const place = await newWorkspace(stack, name);
  const queue = new PQueue({ concurrency: 8 });
  const fileIds = await queue.addAll(
    documents.map(
      (text, at) => async () => (text.trim() ? uploadAndRead(place, `${at}.txt`, text) : ''),
    ),
  );
  const scores = await queue.addAll(
    questions.map(({ query, relevant }) => async () => {
      const found = [...new Set(await search(place, query, PASSAGES))].slice(0, DEPTH);
      const gains = found.map((id) => Number(relevant.has(fileIds.indexOf(id))));
      return discounted(gains) / discounted([...relevant].slice(0, DEPTH).map(() => 1));
    }),
  );
  return sum(scores) / scores.length;
}

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Name the folder that holds cranfield/ and xquad/. See docs/files.md.');
  process.exit(1);
}
const collections = await collectionsIn(folder);
const stack = await startStack();
try {
  for (const collection of collections) {
    const { name, documents, questions } = collection;
    const score = (await evaluate(stack, collection)).toFixed(4);
    console.log(
      `${name}: nDCG@10 ${score} (${documents.length} documents, ${questions.length} queries)`,
    );
  }
} finally {
  await stack.stop();
}
