import { t } from 'i18next';
import { mutate } from '../api/client.js';
import type { OptionProps } from '../composer/draft.js';
import { SetSwarmModeDocument, type SwarmMode } from '../generated/graphql.js';

export const MODES = ['OFF', 'STAR', 'MESH'] as const;

/** A conversation's mode is on the server. That of a new one goes with its first message. */
export async function setMode(
  { conversationId, onChange }: Pick<OptionProps, 'conversationId' | 'onChange'>,
  mode: SwarmMode,
): Promise<void> {
  if (conversationId) await mutate(SetSwarmModeDocument, { conversationId, mode });
  else onChange({ swarm: mode });
}

/** The mode that `/swarm MODE` names, and nothing for any other text. */
export function modeCommandIn(text: string): SwarmMode | undefined {
  const [command, ...words] = text.normalize('NFKC').trim().toUpperCase().split(/\s+/);
  if (command !== '/SWARM') return undefined;
  const mode = MODES.find((each) => each === words.join(' '));
  if (!mode) throw new Error(t('swarm.usage'));
  return mode;
}
