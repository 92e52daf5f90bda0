import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import type { ReactNode } from 'react';

/** Its children exist only while it is open, so they may fetch. */
export function Disclosure(props: {
  summary: ReactNode;
  defaultOpen?: boolean;
  className?: string;
  children: ReactNode;
}) {
  return (
    <Collapsible.Root defaultOpen={props.defaultOpen} className={clsx('min-w-0', props.className)}>
      <Collapsible.Trigger className="group/fold flex min-h-6 max-w-full items-center gap-1.5 rounded text-left text-muted hover:text-ink">
        {props.summary}
        <ChevronRight className="size-3.5 transition-transform group-aria-expanded/fold:rotate-90" />
      </Collapsible.Trigger>
      <Collapsible.Content className="pt-2">{props.children}</Collapsible.Content>
    </Collapsible.Root>
  );
}
