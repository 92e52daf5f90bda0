import { useQuery } from '@apollo/client/react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { FRESH, mutate, refresh } from '../api/client.js';
import { SelectField } from '../design/select-field.js';
import { Awaiting, LoadMore } from '../design/states.js';
import {
  AllWorkspacesDocument,
  FolderSetupDocument,
  type SetupFragment,
} from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

export interface SetupProps {
  setup: SetupFragment;
  workspaceId: string;
}

/** Makes a change to folders or commands, and fetches them again. */
export const changeSetup: typeof mutate = async (mutation, variables) => {
  const data = await mutate(mutation, variables);
  refresh('FolderSetup');
  return data;
};

/** Shows the setup of the workspace that the URL names, which need not be one of the admin's own. */
export function SetupPage({ children }: { children: (props: SetupProps) => ReactNode }) {
  const { t } = useTranslation();
  const { workspace } = useSession();
  const [search, setSearch] = useSearchParams();
  const workspaceId = search.get('workspace') ?? workspace.id;
  const all = useQuery(AllWorkspacesDocument, FRESH);
  const query = useQuery(FolderSetupDocument, { variables: { workspaceId }, ...FRESH });
  const listed = all.data?.allWorkspaces.items ?? [];
  const unlisted = { id: workspaceId, name: workspaceId === workspace.id ? workspace.name : '…' };
  const choices = listed.some(({ id }) => id === workspaceId) ? listed : [unlisted, ...listed];
  return (
    <>
      <div className="max-w-xs">
        <SelectField
          label={t('folders.workspace')}
          value={workspaceId}
          onChange={({ target }) => setSearch({ workspace: target.value })}
        >
          {choices.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
        <LoadMore next={all.data?.allWorkspaces.next} query={all} />
      </div>
      {query.data ? (
        children({ setup: query.data.folderSetup, workspaceId })
      ) : (
        <Awaiting query={query} />
      )}
    </>
  );
}
