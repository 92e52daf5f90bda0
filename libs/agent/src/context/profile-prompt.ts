import { PROFILE_TEXTS, type ProfileContent } from '@waggle/access';
import { openingWithin, sizeOfText } from './size.js';

/** The part of the context window that a profile's texts may fill together. */
const PROFILE_SHARE = 0.25;
const CUT = "\n(The rest of this text does not fit the model's context window.)";

type Texts = Pick<ProfileContent, 'promptMode' | (typeof PROFILE_TEXTS)[number]>;

/** The most that each may take: equal shares, with what the short ones leave going to the rest. */
function fairShare(sizes: number[], total: number): number {
  let left = total;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return total;
}

/** The system prompt of an agent with a profile. No text can crowd out another. */
export function profilePrompt(base: string, profile: Texts, window: number): string {
  const written = PROFILE_TEXTS.filter((name) => profile[name]);
  const sizes = written.map((name) => sizeOfText(profile[name]).tokens);
  const share = fairShare(sizes, Math.floor(window * PROFILE_SHARE));

  const sections = written.map((name) => {
    const shown = openingWithin(profile[name], share);
    return `# ${name.toUpperCase()}\n\n${shown}${shown === profile[name] ? '' : CUT}`;
  });
  return (profile.promptMode === 'REPLACE' ? sections : [base, ...sections]).join('\n\n');
}
