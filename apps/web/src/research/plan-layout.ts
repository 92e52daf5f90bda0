import { Graph, layout } from '@dagrejs/dagre';
import type { TaskFragment } from '../generated/graphql.js';

/** No step can have this id. */
export const REPORT = '/report';
export const STEP_SIZE = { width: 208, height: 76 };
export const REPORT_SIZE = { width: 84, height: 36 };
const MARGIN = 12;

/** From left to right, so that many steps side by side make a narrow picture. */
export function layOut(tasks: Pick<TaskFragment, 'name' | 'needs'>[]) {
  const graph = new Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 12, ranksep: 44, marginx: MARGIN, marginy: MARGIN });
  const names = new Set(tasks.map(({ name }) => name));
  const needed = new Set(tasks.flatMap(({ needs }) => needs));
  const links = tasks.flatMap(({ name, needs }) => [
    ...[...new Set(needs)]
      .filter((need) => names.has(need))
      .map((source) => ({ source, target: name })),
    ...(needed.has(name) ? [] : [{ source: name, target: REPORT }]),
  ]);

  // Dagre keys plain objects by id, and a step may be named "constructor".
  const key = (name: string) => `:${name}`;
  const boxes = new Map(
    [...names, REPORT].map((name) => {
      return [name, { x: 0, y: 0, ...(name === REPORT ? REPORT_SIZE : STEP_SIZE) }];
    }),
  );
  for (const [name, box] of boxes) graph.setNode(key(name), box);
  for (const { source, target } of links) graph.setEdge(key(source), key(target), {});
  layout(graph);

  const all = [...boxes.values()];
  return {
    links,
    width: Math.max(...all.map(({ x, width }) => x + width / 2)) + MARGIN,
    height: Math.max(...all.map(({ y, height }) => y + height / 2)) + MARGIN,
    placeOf: (name: string) => {
      const { x = 0, y = 0, width = 0, height = 0 } = boxes.get(name) ?? {};
      return { position: { x: x - width / 2, y: y - height / 2 }, width, height };
    },
  };
}
