import { useRef, type ComponentProps } from 'react';
import { Button } from '../design/button.js';

/** A button that opens the browser's file chooser. */
export function PickFiles({
  multiple,
  onPick,
  ...button
}: ComponentProps<typeof Button> & { multiple?: boolean; onPick: (files: File[]) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ currentTarget }) => {
          onPick([...(currentTarget.files ?? [])]);
          currentTarget.value = '';
        }}
      />
    </>
  );
}
