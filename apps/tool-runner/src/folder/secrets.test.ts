import { isSecretPath } from './secrets.js';

test.each([
  ...['.env', '.ENV.local', '.envrc', 'app/prod.env', '.env~', '.git/config', '.G\u200Cit/HEAD'],
  ...['.ssh/known_hosts', 'id_ed25519', 'tls/server.KEY', 'cert.pem', '.aws/credentials'],
  ...['credentials.json', 'config/secrets.yaml', 'db-password.txt', '.npmrc', '.bash_history'],
  ...['terraform.tfstate.backup', 'service-account-1.json', 'secrets/anything.md', '.waggle/x'],
])('%s is secret', (path) => expect(isSecretPath(path)).toBe(true));

test.each([
  ...['environment.md', 'src/env.ts', '.gitignore', '.github/workflows/ci.yml', 'keyboard.txt'],
  ...['password-policy.md', 'src/secrets.ts', 'history.md', 'secretary.txt', '办公室指南.md'],
])('%s is not', (path) => expect(isSecretPath(path)).toBe(false));
