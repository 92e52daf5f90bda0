import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Settings } from '../settings/index.js';
import { SHORTEST_SECRET_KEY } from '../settings/instance.js';
import { createKeyFile, readKeyFile } from './key-file.js';

const FORMAT = 'v1';
const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** The instance's key is lost or another, or the sealed text was changed or moved. */
export class UnreadableSecret extends WaggleError {
  constructor(what: string) {
    super(
      'CONFLICT',
      `${what} cannot be decrypted: WAGGLE_SECRET_KEY, or secret.key in the data folder, is not the one that it was saved with. Enter it again, or restore that key for every service.`,
    );
  }
}

/** False if `open` throws an `UnreadableSecret`. */
export function canOpen(open: () => unknown): boolean {
  try {
    open();
    return true;
  } catch (error) {
    if (error instanceof UnreadableSecret) return false;
    throw error;
  }
}

/**
 * Encrypts what must be stored and used again, such as a provider's key. A sealed text is
 * `v1.NONCE.CIPHERTEXT.TAG` in base64url, and opens only under the context that it was sealed with.
 */
@Injectable()
export class Secrets {
  private readonly keyFile: string;

  constructor(private readonly settings: Settings) {
    this.keyFile = join(settings.WAGGLE_DATA_DIR, 'secret.key');
  }

  /** The context names the row and wherever the secret is sent, as in `provider ID URL`. */
  seal(secret: string, context: string): string {
    const material = this.material() ?? createKeyFile(this.keyFile);
    if (material.length < SHORTEST_SECRET_KEY) {
      throw new WaggleError(
        'CONFLICT',
        'secret.key in the data folder is damaged. Restore it, or delete it and enter each stored secret again.',
      );
    }
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, keyFrom(material), nonce).setAAD(bound(context));
    const text = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    const parts = [nonce, text, cipher.getAuthTag()].map((part) => part.toString('base64url'));
    return [FORMAT, ...parts].join('.');
  }

  /** Throws an `UnreadableSecret`, whose message starts with `what`. */
  open(sealed: string, context: string, what = 'A stored secret'): string {
    const [format, ...parts] = sealed.split('.');
    const [nonce, text, tag] = parts.map((part) => Buffer.from(part, 'base64url'));
    try {
      const material = this.material();
      if (format === FORMAT && material && nonce && text && tag) {
        const options = { authTagLength: TAG_BYTES };
        const decipher = createDecipheriv(CIPHER, keyFrom(material), nonce, options);
        decipher.setAAD(bound(context)).setAuthTag(tag);
        return Buffer.concat([decipher.update(text), decipher.final()]).toString();
      }
    } catch {
      // Whatever the cause, the remedy is the same.
    }
    throw new UnreadableSecret(what);
  }

  /** The file is read each time, so that processes agree once a lost one has been replaced. */
  private material(): string | undefined {
    return this.settings.WAGGLE_SECRET_KEY ?? readKeyFile(this.keyFile);
  }
}

function keyFrom(material: string): Buffer {
  return Buffer.from(hkdfSync('sha256', material, '', 'waggle secrets', 32));
}

function bound(context: string): Buffer {
  return Buffer.from(`${FORMAT}.${context}`);
}
