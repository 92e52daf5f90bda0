import { useId, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { ItemHeading } from '../admin/item-heading.js';
import { useAction } from '../api/use-action.js';
import { Badge } from '../design/badge.js';
import { Button } from '../design/button.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { EditBar } from '../design/edit-bar.js';
import { Field } from '../design/form.js';
import { Notice } from '../design/notice.js';
import { useEdits } from '../design/use-edits.js';
import type { Origin } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { NEW, type Kind } from './rulebook.js';

interface Named {
  name: string;
  description: string;
}

interface Props<Values> {
  kind: Kind;
  /** As the URL has it. */
  name: string;
  /** All of its kind. */
  items: { name: string; origin: Origin }[];
  saved: Values;
  onSave: (values: Values) => Promise<unknown>;
  onDelete: () => Promise<unknown>;
  children: (values: Values, change: (change: Partial<Values>) => void) => ReactNode;
}

/** What the pages of a job and of a pack share. Members see the form, and cannot change it. */
export function ItemForm<Values extends Named>(props: Props<Values>) {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const navigate = useNavigate();
  const formId = useId();
  const { kind, name, items } = props;
  const edits = useEdits(`${kind}.${name}`, props.saved);
  const origin = items.find((item) => item.name === name)?.origin;
  const manages = workspace.role === 'ADMIN';
  const back = { to: paths.capabilities(kind), label: t(`capabilities.${kind}.all`) };

  async function leave() {
    edits.discard();
    await navigate(back.to);
  }
  const save = useAction(async () => {
    // Saving under a name that is taken would replace its holder.
    const wanted = edits.values.name.trim().toLowerCase();
    if (!origin && items.some((item) => item.name === wanted)) {
      throw new Error(t('capabilities.taken', { name: wanted }));
    }
    await props.onSave(edits.values);
    await leave();
  });
  const typed = (field: keyof Named) => ({
    value: edits.values[field],
    onChange: ({ target }: { target: { value: string } }) =>
      edits.change({ [field]: target.value } as Partial<Values>),
  });

  if (!origin && name !== NEW) {
    return (
      <>
        <ItemHeading back={back} title={name} />
        <Notice>{t('capabilities.gone')}</Notice>
      </>
    );
  }
  const removal = origin === 'CHANGED' ? 'reset' : 'delete';
  return (
    <>
      <ItemHeading
        back={back}
        title={origin ? name : t(`capabilities.${kind}.new`)}
        badges={origin && <Badge>{t(`capabilities.origins.${origin}`)}</Badge>}
      >
        {manages && origin && origin !== 'BUILT_IN' && (
          <ConfirmButton
            look="plain"
            label={t(`capabilities.${removal}`)}
            about={t(`capabilities.${removal}About`, { name })}
            onConfirm={() => props.onDelete().then(leave)}
          />
        )}
      </ItemHeading>
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          save.run();
        }}
      >
        <fieldset disabled={!manages} className="flex min-w-0 flex-col gap-5">
          {!origin && (
            <Field
              label={t('common.name')}
              hint={t('capabilities.nameHint')}
              required
              {...typed('name')}
            />
          )}
          <Field label={t('profiles.fields.description')} {...typed('description')} />
          {props.children(edits.values, edits.change)}
        </fieldset>
      </form>
      {manages && (
        <EditBar edits={edits} error={save.error}>
          <Button type="submit" form={formId} look="primary" disabled={save.busy || !edits.dirty}>
            {t('members.save')}
          </Button>
        </EditBar>
      )}
    </>
  );
}
