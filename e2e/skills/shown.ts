import { filesOf } from '../library/api.js';

const BLOCKS = `query ($id: ID!) {
  run(id: $id) {
    blocks {
      type: __typename
      ... on TableBlock { title columns rows totalRows }
      ... on ChartBlock { title columns rows }
      ... on StepsBlock { steps { label detail } }
      ... on FileBlock { name artifactId }
    }
  }
}`;

export async function blocksOf({ client }, { id }) {
  return (await client.query(BLOCKS, { id })).run.blocks;
}

/** The lines of a run's download, which has no comma within a cell, as cells. */
export async function downloadOf(stack, run) {
  const { artifactId } = (await blocksOf(stack, run)).find(({ type }) => type === 'FileBlock');
  const text = await (await filesOf(stack).fetch(`/api/artifacts/${artifactId}`)).text();
  const cellOf = (cell) => (cell === '' ? null : JSON.parse(cell));
  return text
    .trim()
    .split('\r\n')
    .map((line) => line.split(',').map(cellOf));
}
