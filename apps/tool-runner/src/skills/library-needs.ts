import { LIBRARY } from '@waggle/knowledge';
import { languageOf, type Skill } from '@waggle/skills';

const known = new WeakMap<Skill['files'], string>();

/** The text of those of a skill's scripts that name the library, and so say what it needs there. */
export async function scriptsNamingLibrary({ files }: Skill): Promise<string> {
  let text = known.get(files);
  if (text !== undefined) return text;
  text = '';
  for (const file of files.files.filter(({ path }) => languageOf(path))) {
    const script = String(await file.read());
    if (script.includes(LIBRARY)) text += `${script}\n`;
  }
  known.set(files, text);
  return text;
}
