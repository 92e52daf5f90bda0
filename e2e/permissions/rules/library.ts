import { filesOf } from '../../library/api.js';
import { unique } from '../world.js';
import { readable } from './runs.js';

const uploadOf = (person) => filesOf(person).store(`${unique('file')}.md`, 'Some text.');

async function documentOf(person) {
  return (await filesOf(person).add(await uploadOf(person))).id;
}

/** A document of the admin's is the admin's alone to change, and a private file its owner's. */
const changing = (name) => [
  { who: 'admin', given: async ({ people }) => ({ [name]: await documentOf(people.admin) }) },
  { who: 'owner', given: async ({ people }) => ({ [name]: await uploadOf(people.owner) }) },
];

export const library = {
  libraryFiles: { who: 'viewer' },
  searchConversations: { who: 'viewer', given: () => ({ query: 'Read about' }) },
  myFiles: { who: 'viewer' },
  addToLibrary: changing('fileId'),
  removeFromLibrary: changing('fileId'),
  deleteFile: changing('id'),
  deleteFileVersion: changing('id'),
  replaceLibraryFile: {
    who: 'admin',
    given: async ({ people: { admin } }) => ({
      fileId: await documentOf(admin),
      withFileId: await uploadOf(admin),
    }),
  },
  'GET /api/files/:id': [
    ...readable(({ fileId: id }) => ({ id })),
    { who: 'viewer', given: async ({ people }) => ({ id: await documentOf(people.owner) }) },
  ],
};
