import { parse, View, type Loader } from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile } from 'vega-lite';
import type { BlockOf } from './block.js';
import { chartSpec } from './chart-spec.js';

const refuse = () => Promise.reject(new Error('A chart loads nothing.'));
const NO_LOADING: Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

/** Draws into the element, in place of what it holds. */
export async function drawChart(chart: BlockOf<'ChartBlock'>, into: HTMLElement, width: number) {
  // The Content-Security-Policy forbids compiled expressions, so they are interpreted.
  const runtime = parse(compile(chartSpec(chart, width)).spec, undefined, { ast: true });
  const options = { expr: expressionInterpreter, loader: NO_LOADING, renderer: 'svg' } as const;
  return new View(runtime, { ...options, container: into }).runAsync();
}
