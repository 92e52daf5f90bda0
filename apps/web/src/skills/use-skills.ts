import { useQuery } from '@apollo/client/react';
import { FRESH } from '../api/client.js';
import { SkillsDocument, type SkillFragment } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

export function useSkills() {
  const workspaceId = useSession().workspace.id;
  return useQuery(SkillsDocument, { variables: { workspaceId }, ...FRESH });
}

export function useSkillPaths() {
  const list = `${useSession().paths.admin}/skills`;
  const of = ({ origin, name }: Pick<SkillFragment, 'origin' | 'name'>) =>
    `${list}/${origin.toLowerCase()}/${encodeURIComponent(name)}`;
  return { list, of, own: (name: string) => of({ origin: 'WORKSPACE', name }) };
}
