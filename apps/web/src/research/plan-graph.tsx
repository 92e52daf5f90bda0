import { Handle, Position, ReactFlow, type Edge, type Node, type NodeProps } from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import { clsx } from 'clsx';
import { FileText } from 'lucide-react';
import { memo, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { TaskFragment } from '../generated/graphql.js';
import { StatusBadge } from '../runs/status-badge.js';
import { layOut, REPORT } from './plan-layout.js';

interface Props {
  tasks: TaskFragment[];
  chosen?: string;
  onChoose: (name: string) => void;
}

type StepNode = Node<{ task: TaskFragment; chosen: boolean; onChoose: Props['onChoose'] }>;

function Ends() {
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </>
  );
}

function Step({ data: { task, chosen, onChoose } }: NodeProps<StepNode>) {
  return (
    <>
      <button
        type="button"
        aria-pressed={chosen}
        className={clsx(
          'card pointer-events-auto flex size-full flex-col gap-0.5 px-2.5 py-1.5 text-left text-ink hover:bg-tint',
          chosen && 'border-accent ring-1 ring-accent',
        )}
        onClick={() => onChoose(task.name)}
      >
        <span className="flex w-full items-center justify-between gap-2">
          <span className="truncate font-medium">{task.name}</span>
          <StatusBadge status={task.status} />
        </span>
        <span className="line-clamp-2 text-xs text-muted">{task.goal}</span>
      </button>
      <Ends />
    </>
  );
}

function Report() {
  const { t } = useTranslation();
  return (
    <div className="flex size-full items-center justify-center gap-1 rounded-full bg-tint text-xs text-muted">
      <FileText /> {t('research.report')}
      <Ends />
    </div>
  );
}

const NODE_TYPES = { step: Step, report: Report };

/** At its true size in a box that scrolls, so that it takes over no wheel, swipe or key. */
export default memo(function PlanGraph({ tasks, chosen, onChoose }: Props) {
  const shape = JSON.stringify(tasks.map(({ name, needs }) => ({ name, needs })));
  const { links, width, height, placeOf } = useMemo(
    () => layOut(JSON.parse(shape) as TaskFragment[]),
    [shape],
  );
  const nodes: Node[] = [
    ...tasks.map((task) => ({
      id: task.name,
      type: 'step',
      data: { task, chosen: task.name === chosen, onChoose },
    })),
    { id: REPORT, type: 'report', data: {} },
  ].map((node) => {
    const place = placeOf(node.id);
    return { ...node, ...place, measured: { width: place.width, height: place.height } };
  });
  const edges: Edge[] = links.map((link) => ({ ...link, id: `${link.source} ${link.target}` }));

  return (
    <div className="max-h-104 overflow-auto bg-sunken">
      <div className="mx-auto [&_.react-flow\_\_pane]:touch-auto" style={{ width, height }}>
        <ReactFlow
          role="presentation"
          className="bg-transparent [--xy-edge-stroke:var(--color-muted)]"
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          panOnDrag={false}
          zoomOnScroll={false}
          zoomOnPinch={false}
          zoomOnDoubleClick={false}
          preventScrolling={false}
          panActivationKeyCode={null}
          deleteKeyCode={null}
          disableKeyboardA11y
          proOptions={{ hideAttribution: true }}
        />
      </div>
    </div>
  );
});
