import { DialogButton } from './dialog-button.js';
import { Form } from './form.js';

/** Says what will follow and asks, before an action that cannot be undone. */
export function ConfirmButton(props: {
  label: string;
  about: string;
  look?: 'quiet' | 'plain';
  onConfirm: () => Promise<unknown>;
}) {
  return (
    <DialogButton label={props.label} look={props.look ?? 'quiet'} cautious>
      {(close) => (
        <Form submitLabel={props.label} onSubmit={() => props.onConfirm().then(close)}>
          <p>{props.about}</p>
        </Form>
      )}
    </DialogButton>
  );
}
