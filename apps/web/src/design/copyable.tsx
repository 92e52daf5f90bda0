import { Code } from './code.js';
import { CopyButton } from './copy-button.js';

/** A token, link or hash, with what to do with it. */
export function Copyable({ about, text }: { about: string; text: string }) {
  return (
    <div className="grid grid-cols-[1fr_auto] items-center gap-x-2 gap-y-3">
      <p className="col-span-2">{about}</p>
      <Code>{text}</Code>
      <CopyButton text={text} />
    </div>
  );
}
