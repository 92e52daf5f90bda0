import { useState, type ComponentProps, type ReactNode } from 'react';
import { Button } from './button.js';
import { Dialog } from './dialog.js';

/** A button with the dialog that it opens. The content starts afresh each time. */
export function DialogButton(props: {
  label: string;
  /** By default the label. */
  title?: string;
  look?: ComponentProps<typeof Button>['look'];
  cautious?: boolean;
  children: (close: () => void) => ReactNode;
}) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button look={props.look} onClick={() => setOpen(true)}>
        {props.label}
      </Button>
      {open && (
        <Dialog title={props.title ?? props.label} onClose={close} cautious={props.cautious}>
          {props.children(close)}
        </Dialog>
      )}
    </>
  );
}
