import { clsx } from 'clsx';
import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button, IconButton } from '../design/button.js';
import { CONTROL } from '../design/form.js';
import { partsOf, RULE_KINDS, ruleOf } from './rules.js';

export function RuleList(props: {
  legend: string;
  hint: string;
  rules: string[];
  onChange: (rules: string[]) => void;
}) {
  const { t } = useTranslation();
  const { rules, onChange } = props;
  const [added, setAdded] = useState(false);
  return (
    <fieldset className="flex min-w-0 flex-col items-start gap-2">
      <legend className="font-medium">{props.legend}</legend>
      <p className="text-xs text-muted">{props.hint}</p>
      {rules.map(partsOf).map(({ kind, pattern }, index) => (
        <div key={index} className="flex w-full items-center gap-2">
          <select
            aria-label={t('capabilities.kind')}
            className={CONTROL}
            value={kind}
            onChange={({ target }) => onChange(rules.with(index, ruleOf(target.value, pattern)))}
          >
            {[...new Set([...RULE_KINDS, kind])].map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
          <input
            aria-label={t('capabilities.pattern')}
            className={clsx(CONTROL, 'min-w-0 flex-1 font-mono')}
            autoFocus={added}
            autoCapitalize="off"
            spellCheck={false}
            value={pattern}
            onChange={({ target }) => onChange(rules.with(index, ruleOf(kind, target.value)))}
          />
          <IconButton
            icon={X}
            label={t('capabilities.removeRule')}
            className="disabled:hidden"
            onClick={() => onChange(rules.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        className="disabled:hidden"
        onClick={() => {
          setAdded(true);
          onChange([...rules, 'tool:']);
        }}
      >
        <Plus /> {t('capabilities.addRule')}
      </Button>
    </fieldset>
  );
}
