import { useState } from 'react';
import { Button } from './button.js';
import { Dialog } from './dialog.js';
import { Form } from './form.js';

/** Says what will follow and asks, before an action that cannot be undone. */
export function ConfirmButton(props: {
  label: string;
  about: string;
  onConfirm: () => Promise<unknown>;
}) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button look="quiet" onClick={() => setOpen(true)}>
        {props.label}
      </Button>
      {open && (
        <Dialog title={props.label} onClose={close} cautious>
          <Form submitLabel={props.label} onSubmit={() => props.onConfirm().then(close)}>
            <p>{props.about}</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
