import { clsx } from 'clsx';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { mutate, refresh } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { DialogButton } from '../design/dialog-button.js';
import { CONTROL, Field, Form } from '../design/form.js';
import { ErrorNotice, Notice } from '../design/notice.js';
import { SaveSkillDocument, type SkillSourceFragment } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { useSkillPaths } from './use-skills.js';

/** What has changed since the last save, by path. Null stands for a removed file. */
type Edits = ReadonlyMap<string, string | null>;

export function SkillEditor({ loaded }: { loaded: SkillSourceFragment }) {
  const { t } = useTranslation();
  const workspaceId = useSession().workspace.id;
  const skillPaths = useSkillPaths();
  const navigate = useNavigate();
  const [source, setSource] = useState(loaded);
  const [edits, setEdits] = useState<Edits>(new Map());
  const [chosen, setChosen] = useState<string>();

  const stored = new Map(source.files.map(({ path, text }) => [path, text]));
  const paths = [...new Set([...stored.keys(), ...edits.keys()])].filter(
    (path) => edits.get(path) !== null,
  );
  const [contract = ''] = paths;
  const open = chosen && paths.includes(chosen) ? chosen : contract;
  const text = edits.get(open) ?? stored.get(open);
  const edit = (path: string, to: string | null) => setEdits(new Map(edits).set(path, to));

  const save = useAction(async () => {
    const { name, revision } = source;
    const files = [...edits].map(([path, text]) => ({ path, text }));
    const { saveSkill } = await mutate(SaveSkillDocument, { workspaceId, name, files, revision });
    setSource(saveSkill);
    setEdits((now) => new Map([...now].filter(([path, text]) => edits.get(path) !== text)));
    refresh('Skills');
    if (saveSkill.name !== name) await navigate(skillPaths.own(saveSkill.name), { replace: true });
  });

  function add(path: string) {
    if (!paths.includes(path)) edit(path, '');
    setChosen(path);
  }

  return (
    <div className="flex flex-col gap-3">
      <div className="flex max-h-32 flex-wrap gap-1 overflow-y-auto p-0.5">
        {paths.map((path) => (
          <Button
            key={path}
            look={path === open ? 'plain' : 'quiet'}
            aria-pressed={path === open}
            className="max-w-full font-mono text-xs"
            onClick={() => setChosen(path)}
          >
            <span className="truncate">{path}</span>
          </Button>
        ))}
      </div>
      {typeof text === 'string' ? (
        <textarea
          aria-label={open}
          rows={18}
          spellCheck={false}
          className={clsx(CONTROL, 'py-2 font-mono text-xs')}
          value={text}
          onChange={(event) => edit(open, event.target.value)}
        />
      ) : (
        <Notice>{t('skills.notEditable')}</Notice>
      )}
      <ErrorNotice error={save.error} />
      <div className="flex flex-wrap items-center gap-2">
        <Button look="primary" disabled={save.busy || edits.size === 0} onClick={() => save.run()}>
          {t('skills.save')}
        </Button>
        <span role="status" className="flex-1 text-muted">
          {edits.size > 0 ? t('skills.unsaved') : source !== loaded && t('skills.saved')}
        </span>
        <DialogButton label={t('skills.addFile')} look="quiet">
          {(close) => (
            <Form
              submitLabel={t('skills.addFile')}
              onSubmit={(field) => Promise.resolve(add(field('path').trim())).then(close)}
            >
              <Field name="path" required label={t('skills.path')} hint={t('skills.pathHint')} />
            </Form>
          )}
        </DialogButton>
        <Button look="quiet" disabled={open === contract} onClick={() => edit(open, null)}>
          {t('skills.removeFile')}
        </Button>
      </div>
    </div>
  );
}
