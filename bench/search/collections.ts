import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

export interface Collection {
  name: string;
  documents: string[];
  /** `relevant` holds indexes into `documents`. */
  questions: { query: string; relevant: Set<number> }[];
}

interface Squad {
  data: { paragraphs: { context: string; qas: { question: string }[] }[] }[];
}

function contentsOf(xml: string, tag: string): string[] {
  return [...xml.matchAll(new RegExp(`<${tag}>(.*?)</${tag}>`, 'gs'))].map(([, text = '']) => text);
}

/** Its judgments number documents and queries by position, from 1. */
async function cranfield(folder: string): Promise<Collection> {
  const read = (name: string) => readFile(join(folder, 'cranfield', name), 'utf8');
  const documents = contentsOf(await read('cran.all.1400.xml'), 'text');
  const queries = contentsOf(await read('cran.qry.xml'), 'title');
  const questions = queries.map((query) => ({ query, relevant: new Set<number>() }));
  for (const line of (await read('cranqrel.trec.txt')).trim().split('\n')) {
    const [query = 0, , document = 0, grade = 0] = line.trim().split(/\s+/).map(Number);
    if (grade > 0) questions[query - 1]?.relevant.add(document - 1);
  }
  return { name: 'Cranfield', documents, questions };
}

/** A question's own paragraph is its one relevant document. */
async function xquad(folder: string, language: string): Promise<Collection> {
  const json = await readFile(join(folder, 'xquad', `xquad.${language}.json`), 'utf8');
  const paragraphs = (JSON.parse(json) as Squad).data.flatMap((article) => article.paragraphs);
  return {
    name: `XQuAD ${language}`,
    documents: paragraphs.map(({ context }) => context),
    questions: paragraphs.flatMap(({ qas }, index) =>
      qas.map(({ question }) => ({ query: question, relevant: new Set([index]) })),
    ),
  };
}

export function collectionsIn(folder: string): Promise<Collection[]> {
  return Promise.all([cranfield(folder), xquad(folder, 'en'), xquad(folder, 'zh')]);
}
