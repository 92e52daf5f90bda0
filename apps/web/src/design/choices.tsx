import { useId } from 'react';
import { Checkbox } from './form.js';

interface Props<Value> {
  legend: string;
  hint?: string;
  choices: { value: Value; label: string; about?: string }[];
}

/** One of a few, each with what it means. */
export function OneOf<Value extends string>(
  props: Props<Value> & { value: Value; onChange: (value: Value) => void },
) {
  const name = useId();
  return (
    <fieldset className="flex flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">{props.legend}</legend>
      {props.choices.map(({ value, label, about }) => (
        <label key={value} className="flex items-start gap-2">
          <input
            type="radio"
            name={name}
            className="mt-0.75 size-4 shrink-0"
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          <span>
            {label}
            <span className="block text-xs text-muted">{about}</span>
          </span>
        </label>
      ))}
      {props.hint && <p className="text-xs text-muted">{props.hint}</p>}
    </fieldset>
  );
}

/** Any of a list. A value that is no longer among the choices shows until it is unticked. */
export function AnyOf(
  props: Props<string> & {
    value: string[];
    /** Names such a value, where it is an id. */
    goneLabel?: string;
    onChange: (value: string[]) => void;
  },
) {
  const { value: chosen, choices } = props;
  const gone = chosen
    .filter((value) => !choices.some((choice) => choice.value === value))
    .map((value) => ({ value, label: props.goneLabel ?? value, about: undefined }));
  return (
    <fieldset className="min-w-0">
      <legend className="font-medium">{props.legend}</legend>
      <p className="mb-2 text-xs text-muted">{props.hint}</p>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] gap-1.5 wrap-anywhere">
        {[...choices, ...gone].map(({ value, label, about }) => (
          <Checkbox
            key={value}
            label={label}
            title={about}
            checked={chosen.includes(value)}
            onChange={({ target }) =>
              props.onChange(
                target.checked ? [...chosen, value] : chosen.filter((each) => each !== value),
              )
            }
          />
        ))}
      </div>
    </fieldset>
  );
}
