/** Files and folders that hold credentials by convention. Matched against one name, lowercased. */
const SECRET_NAMES = [
  /^\.env/,
  /\.env(\.|$)/,
  /^\.(git|hg|svn|ssh|gnupg|aws|azure|gcloud|kube|docker|terraform|password-store|waggle)$/,
  /^\.(config|local|mozilla|m2|gradle|cargo|dev\.vars|vault-token|boto|s3cfg|my\.cnf)$/,
  /^\.(npmrc|yarnrc(\.yml)?|pypirc|pgpass|htpasswd|gitconfig|git-credentials|dockercfg)/,
  /^[._]netrc$/,
  /^\..*history$/,
  /^id_(rsa|dsa|ecdsa|ed25519)/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|keychain(-db)?|kdbx?|gpg|ovpn)(\.(bak|old|orig))?$/,
  /\.(tfstate|tfvars)(\.|$)/,
  /^\.?(secrets?|credentials?|passwords?|kubeconfig|shadow)$/,
  /(^|[._-])(secrets?|credentials?|passwords?|(api|access)[_-]?keys?)\.(json|ya?ml|toml|ini|cfg|conf|properties|xml|csv|txt|db)(\.|$)/,
  /^(client_secret|service[_-]?account).*\.json$/,
  /^(auth|token)\.json$/,
];

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----(\n|\\n)/;

/** Folds what some file systems ignore: letter case, Unicode forms and invisible characters. */
export function folded(path: string): string {
  return path
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase();
}

/** True if any name along the path is a secret's, or an editor's backup of one. */
export function isSecretPath(path: string): boolean {
  return folded(path)
    .split(/[/\\]/)
    .map((name) => name.replace(/^#|[~#. ]$/g, ''))
    .some((name) => SECRET_NAMES.some((pattern) => pattern.test(name)));
}

/** Finds keys that go by any other name. */
export function holdsPrivateKey(text: string): boolean {
  return PRIVATE_KEY.test(text);
}

/** For bytes that were read as Latin-1. Without its zeros, a key in UTF-16 or UTF-32 is ASCII. */
export function bytesHoldPrivateKey(bytes: string): boolean {
  return bytes.includes('-') && holdsPrivateKey(bytes.replace(/\0+/g, '').replace(/\r\n?/g, '\n'));
}
