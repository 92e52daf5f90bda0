import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton } from './button.js';

const PLACES = {
  centre:
    'card top-[8dvh] left-1/2 max-h-[88dvh] w-[min(28rem,100vw-2rem)] -translate-x-1/2 shadow-xl',
  left: 'inset-y-0 left-0 w-72 bg-sunken shadow-xl',
  right: 'inset-y-0 right-0 w-full border-l bg-sunken sm:w-96 max-xl:shadow-xl',
};

/** Open while it is rendered. On the right it is a side panel, which leaves the page usable. */
export function Dialog(props: {
  title: string;
  place?: keyof typeof PLACES;
  /** Focus starts on Close, so that a stray Enter confirms nothing. */
  cautious?: boolean;
  onClose: () => void;
  children: ReactNode;
}) {
  const { t } = useTranslation();
  const [opener] = useState(document.activeElement as HTMLElement | null);
  const { place = 'centre' } = props;
  const modal = place !== 'right';
  return (
    <Primitive.Root open modal={modal} onOpenChange={props.onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-20 bg-scrim" />
        <Primitive.Content
          data-place={place}
          aria-describedby={undefined}
          className={clsx(
            'fixed flex flex-col outline-none',
            modal ? 'z-20' : 'z-10',
            PLACES[place],
          )}
          onInteractOutside={(event) => !modal && event.preventDefault()}
          onCloseAutoFocus={() => opener?.focus({ preventScroll: true })}
        >
          <Primitive.Title className="flex h-13 shrink-0 items-center px-4 text-base font-semibold">
            {props.title}
          </Primitive.Title>
          <div
            className={clsx(
              'relative min-h-0 flex-1 overflow-y-auto',
              place !== 'left' && 'px-4 pt-1 pb-4',
            )}
          >
            {props.children}
          </div>
          <Primitive.Close asChild>
            <IconButton
              icon={X}
              label={t('common.close')}
              autoFocus={props.cautious}
              className="absolute top-2.5 right-2.5"
            />
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
