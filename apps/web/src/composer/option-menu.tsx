import { clsx } from 'clsx';
import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Menu } from 'radix-ui';

interface Props<Value> {
  icon: LucideIcon;
  /** What is being chosen, such as "Agent". */
  label: string;
  value: Value;
  /** The first is the usual one. Any other lights the button up. */
  choices: { value: Value; label: string; about?: string }[];
  /** Shown while the value is none of the choices. */
  placeholder?: string;
  onChange: (value: Value) => void;
}

/** One choice in the composer's row of options. */
export function OptionMenu<Value extends string>(props: Props<Value>) {
  const { label, value, choices } = props;
  const chosen = choices.find((choice) => choice.value === value);
  const shown = chosen?.label ?? props.placeholder ?? label;
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger
        aria-label={`${label}: ${shown}`}
        title={label}
        className={clsx(
          'flex h-8 max-w-48 min-w-0 items-center gap-1.5 rounded-lg px-2 font-medium',
          chosen === choices[0]
            ? 'text-muted hover:bg-tint hover:text-ink'
            : 'bg-accent-soft text-accent-ink',
        )}
      >
        <props.icon />
        <span className="truncate">{shown}</span>
        <ChevronDown className="size-3" />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="card z-30 max-h-(--radix-dropdown-menu-content-available-height) w-72 overflow-y-auto p-1 shadow-lg outline-none"
        >
          <Menu.Label className="px-2 py-1 text-xs text-muted">{label}</Menu.Label>
          <Menu.RadioGroup value={value}>
            {choices.map((choice) => (
              <Menu.RadioItem
                key={choice.value}
                value={choice.value}
                className="flex cursor-pointer items-start gap-2 rounded-lg px-2 py-1.5 outline-none data-highlighted:bg-tint"
                onSelect={() => props.onChange(choice.value)}
              >
                <span className="min-w-0 flex-1">
                  {choice.label}
                  <span className="line-clamp-2 text-xs text-muted">{choice.about}</span>
                </span>
                <Menu.ItemIndicator>
                  <Check className="mt-0.75 text-accent-ink" />
                </Menu.ItemIndicator>
              </Menu.RadioItem>
            ))}
          </Menu.RadioGroup>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
