import { useId } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { Intro } from '../admin/intro.js';
import { refresh } from '../api/client.js';
import { Button } from '../design/button.js';
import { DialogButton } from '../design/dialog-button.js';
import { Field } from '../design/form.js';
import { Entries } from './entries.js';
import { FILTER_NAMES, filterOf } from './filter.js';
import { Verify } from './verify.js';

const FORMATS = { jsonl: 'JSON Lines', csv: 'CSV' };

/** A workspace's log, or without `workspaceId` the instance's. */
export function AuditLog(props: {
  workspaceId?: string;
  about: string;
  kinds: string[];
  seesAll: boolean;
}) {
  const { t } = useTranslation();
  const { workspaceId } = props;
  const filter = filterOf(useSearchParams()[0]);
  const route = workspaceId ? `/api/workspaces/${workspaceId}/audit` : '/api/audit';
  const whole = props.seesAll && Object.keys(filter).length === 0;
  return (
    <>
      <Intro about={props.about}>
        {props.seesAll && (
          <DialogButton label={t('audit.verify')}>
            {() => <Verify workspaceId={workspaceId} />}
          </DialogButton>
        )}
        <DialogButton label={t('audit.export')}>
          {(close) => (
            <>
              <p className="mb-4">{t(whole ? 'audit.exportWhole' : 'audit.exportPart')}</p>
              {Object.entries(FORMATS).map(([format, name]) => (
                <Button key={format} asChild className="mr-2">
                  <a
                    href={`${route}?${new URLSearchParams({ ...filter, format })}`}
                    download
                    onClick={close}
                  >
                    {name}
                  </a>
                </Button>
              ))}
            </>
          )}
        </DialogButton>
      </Intro>
      <Filters kinds={props.kinds} />
      <Entries workspaceId={workspaceId} filter={filter} />
    </>
  );
}

function Filters({ kinds }: { kinds: string[] }) {
  const { t } = useTranslation();
  const [search, setSearch] = useSearchParams();
  const kindsId = useId();
  return (
    <form
      key={search.toString()}
      role="search"
      className="grid grid-cols-2 items-end gap-3 *:min-w-0 md:grid-cols-3 xl:grid-cols-[repeat(5,1fr)_auto] [&_input]:w-full"
      onSubmit={(event) => {
        event.preventDefault();
        const typed = [...new FormData(event.currentTarget)] as [string, string][];
        const asked = new URLSearchParams(typed.filter(([, value]) => value.trim()));
        if (asked.toString() === search.toString()) refresh('AuditLog');
        else setSearch(asked);
      }}
    >
      {FILTER_NAMES.map((name) => (
        <Field
          key={name}
          name={name}
          label={t(`audit.${name}`)}
          defaultValue={search.get(name) ?? ''}
          type={name === 'from' || name === 'to' ? 'date' : 'text'}
          list={name === 'action' ? kindsId : undefined}
          autoCapitalize="none"
        />
      ))}
      <Button type="submit" className="h-9">
        {t('audit.filter')}
      </Button>
      <datalist id={kindsId}>
        {kinds.map((kind) => (
          <option key={kind} value={kind} />
        ))}
      </datalist>
    </form>
  );
}
