import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { Slot } from 'radix-ui';
import type { ComponentProps } from 'react';

const LOOKS = {
  primary: 'bg-accent text-on-accent hover:brightness-95',
  plain: 'border bg-raised hover:bg-tint',
  quiet: 'text-muted hover:bg-tint hover:text-ink',
};
const BASE =
  'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg font-medium whitespace-nowrap transition-colors disabled:opacity-45';

interface Props extends ComponentProps<'button'> {
  look?: keyof typeof LOOKS;
  /** Gives the look to its child, such as a link. */
  asChild?: boolean;
}

export function Button({ look = 'plain', asChild, className, ...props }: Props) {
  const classes = clsx(BASE, LOOKS[look], 'min-h-8 px-3', className);
  if (asChild) return <Slot.Root className={classes} {...props} />;
  return <button type="button" className={classes} {...props} />;
}

export function IconButton({
  icon: Icon,
  label,
  look = 'quiet',
  className,
  ...props
}: Omit<Props, 'asChild'> & { icon: LucideIcon; label: string }) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, LOOKS[look], 'size-8', className)}
      {...props}
    >
      <Icon />
    </button>
  );
}
