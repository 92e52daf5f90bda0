import { Download } from 'lucide-react';
import { DropdownMenu as Menu } from 'radix-ui';
import { useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { describeRefusal } from '../api/errors.js';
import { Button } from '../design/button.js';

const FORMATS = ['md', 'docx'] as const;
const ITEM = 'cursor-pointer rounded-lg px-2 py-1.5 outline-none data-highlighted:bg-tint';

export type Format = (typeof FORMATS)[number];

/** Fetched first, since a plain link would hide why an export was refused. */
export async function downloadAnswer(runId: string, format: Format): Promise<void> {
  const response = await fetch(`/api/runs/${runId}/report?format=${format}`);
  if (!response.ok) throw new Error(describeRefusal(response.status, await response.text()));
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download = `waggle-answer-${runId}.${format}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** print.css leaves out the other turns. */
function printAlone(turn: Element | null | undefined): void {
  turn?.setAttribute('data-printed', '');
  addEventListener('afterprint', () => turn?.removeAttribute('data-printed'), { once: true });
  print();
}

export function ExportMenu({ onDownload }: { onDownload: (format: Format) => void }) {
  const { t } = useTranslation();
  const button = useRef<HTMLButtonElement>(null);
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger asChild>
        <Button ref={button} look="quiet">
          <Download /> {t('reports.export')}
        </Button>
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="card z-30 p-1 shadow-lg outline-none"
        >
          {FORMATS.map((format) => (
            <Menu.Item key={format} className={ITEM} onSelect={() => onDownload(format)}>
              {t(`reports.${format}`)}
            </Menu.Item>
          ))}
          <Menu.Item
            className={ITEM}
            onSelect={() => printAlone(button.current?.closest('article'))}
          >
            {t('reports.print')}
          </Menu.Item>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
