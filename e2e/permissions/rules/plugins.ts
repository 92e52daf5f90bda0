import { zipSync } from 'fflate';
import { unique } from '../world.js';

function form() {
  const skill = Buffer.from('---\ndescription: Count hives.\n---\nCount.');
  const body = new FormData();
  body.set('file', new Blob([zipSync({ 'skills/count/SKILL.md': skill })]), unique('kit'));
  return body;
}

const plugin = ({ root, workspaceId }) =>
  root.request('POST', `/api/workspaces/${workspaceId}/plugins`, form());

export const plugins = {
  plugins: { who: 'admin' },
  setPluginEnabled: {
    who: 'admin',
    given: async (world) => ({ ...(await plugin(world)), enabled: false }),
  },
  removePlugin: { who: 'admin', given: plugin },
  'POST /api/workspaces/:workspaceId/plugins': {
    who: 'admin',
    given: ({ workspaceId }) => ({ workspaceId, body: form() }),
  },
};
