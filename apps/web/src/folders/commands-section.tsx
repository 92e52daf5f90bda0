import { useTranslation } from 'react-i18next';
import { Intro } from '../admin/intro.js';
import { Badge } from '../design/badge.js';
import { Code } from '../design/code.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { DialogButton } from '../design/dialog-button.js';
import { Notice } from '../design/notice.js';
import { RemoveCommandDocument, type CommandFragment } from '../generated/graphql.js';
import { CommandForm } from './command-form.js';
import { changeSetup, SetupPage, type SetupProps } from './setup-page.js';

export default function CommandsSection() {
  return <SetupPage>{(props) => <Commands {...props} />}</SetupPage>;
}

function Commands(props: SetupProps) {
  const { t } = useTranslation();
  const { commands, bubblewrapFault } = props.setup;
  return (
    <>
      <Intro about={t('commands.about')}>
        <DialogButton label={t('commands.register')} look="primary">
          {(close) => <CommandForm {...props} onDone={close} />}
        </DialogButton>
      </Intro>
      {bubblewrapFault && (
        <Notice>
          {t('commands.noBubblewrap')} {bubblewrapFault}
        </Notice>
      )}
      {commands.length === 0 && <p className="card px-4 py-3 text-muted">{t('commands.none')}</p>}
      {commands.map((command) => (
        <CommandCard key={command.id} {...props} command={command} />
      ))}
    </>
  );
}

function CommandCard(props: SetupProps & { command: CommandFragment }) {
  const { t } = useTranslation();
  const { command, setup } = props;
  const { id, name, trusted } = command;
  const folder = setup.folders.find((each) => each.id === command.folderId);
  const facts = [
    [t('commands.capability'), command.capability],
    [t('commands.folder'), folder?.name ?? t('commands.noFolder')],
    [t('commands.network'), t(command.network ? 'commands.on' : 'commands.off')],
    [t('commands.time'), command.timeoutSeconds],
    [t('commands.secrets'), command.secretNames.join(', ') || t('commands.noSecrets')],
  ];
  return (
    <section aria-label={name} className="card flex flex-col gap-3 p-4">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="font-semibold wrap-anywhere">{name}</h2>
        <Badge tone={command.risk === 'WRITE' ? 'accent' : 'bad'}>
          {t(`approvals.risk.${command.risk}`)}
        </Badge>
        {trusted && <Badge>{t('commands.isTrusted')}</Badge>}
        {!trusted && setup.bubblewrapFault && <Badge tone="bad">{t('commands.cannotRun')}</Badge>}
        <div className="ml-auto flex">
          <DialogButton label={t('commands.edit')} title={name} look="quiet">
            {(close) => <CommandForm {...props} onDone={close} />}
          </DialogButton>
          <ConfirmButton
            label={t('commands.remove')}
            about={t('commands.removeAbout', { name })}
            onConfirm={() => changeSetup(RemoveCommandDocument, { id })}
          />
        </div>
      </div>
      <p className="text-muted wrap-anywhere">{command.description}</p>
      <Code>{command.command}</Code>
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        {facts.map(([term, value]) => (
          <div key={term} className="min-w-0">
            <dt className="text-xs text-muted">{term}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
