// The plain parts of forms.

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { View } from "../address";
import type { Page } from "../useHistory";

interface Field {
  value: string;
  onChange: (value: string) => void;
}

/** What is being typed outlasts any render, until Enter or leaving the field hands it over. */
export function Text({ value, onChange, id }: Field & { id?: string }) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      id={id}
      value={typed ?? value}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => {
        setTyped(undefined);
        onChange(event.currentTarget.value);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

interface StepperProps extends Field {
  label: string;
  hint?: string;
  step: (by: number) => string;
}

export function Stepper({ label, hint, step, ...field }: StepperProps) {
  const id = useId();
  return (
    <div>
      <label for={id}>
        {label} {hint && <small>{hint}</small>}
      </label>
      <span class="joined stepper">
        <button aria-label={`${label}: one less`} onClick={() => field.onChange(step(-1))}>
          −
        </button>
        <Text id={id} {...field} />
        <button aria-label={`${label}: one more`} onClick={() => field.onChange(step(1))}>
          +
        </button>
      </span>
    </div>
  );
}

/** The options are values, or values with their labels. */
type Options = string[] | Record<string, string>;

export function Select(props: Field & { label: string; options: Options; class?: string }) {
  const { label, value, options, onChange } = props;
  const pairs = Array.isArray(options) ? options.map((it) => [it, it]) : Object.entries(options);
  const id = useId();
  return (
    <div class={props.class}>
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {pairs.map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
    </div>
  );
}

/** It turns a view on and off. */
export function Switch(props: { page: Page; view: View; children: ComponentChildren }) {
  const { page, view, children } = props;
  const others = page.state.views.filter((other) => other !== view);
  const isOn = page.state.views.includes(view);
  const flip = () => page.look({ views: isOn ? others : [...others, view] });
  return (
    <label class="switch">
      <input type="checkbox" role="switch" checked={isOn} onChange={flip} />
      {children}
    </label>
  );
}
