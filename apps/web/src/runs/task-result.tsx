import { Fragment } from 'react';
import { Json } from '../design/code.js';
import { Markdown } from '../markdown/markdown.js';

/** A task's answer in words, or its named fields. Either may cite the sources of its tree. */
export function TaskResult({ result }: { result: unknown }) {
  if (typeof result !== 'object' || !result || Array.isArray(result)) {
    return <Value value={result} />;
  }
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] items-baseline gap-x-4 gap-y-1">
      {Object.entries(result as Record<string, unknown>).map(([name, value]) => (
        <Fragment key={name}>
          <dt className="min-w-0 font-mono text-xs text-muted">{name}</dt>
          <dd>
            <Value value={value} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Value({ value }: { value: unknown }) {
  if (typeof value === 'object' && value) return <Json value={value} />;
  if (typeof value !== 'string') return JSON.stringify(value);
  return (
    <div className="*:text-sm!">
      <Markdown text={value} streaming={false} />
    </div>
  );
}
