import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts what the database must hold but a copy of it must not give away. */
export class Secrets {
  readonly #encryptionKey: string;
  readonly #sealingKey: Buffer;

  constructor(encryptionKey: string) {
    this.#encryptionKey = encryptionKey;
    this.#sealingKey = this.derive('sealing');
  }

  /** A key for one purpose, such as signing cookies. Every process of one installation gets the same. */
  derive(purpose: string): Buffer {
    return Buffer.from(hkdfSync('sha256', this.#encryptionKey, 'weir', purpose, KEY_BYTES));
  }

  /** `context` is not stored. The result opens only where the same is given, which ties a secret to its use. */
  seal(secret: string, context = ''): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.#sealingKey, nonce).setAAD(Buffer.from(context));
    return Buffer.concat([nonce, cipher.update(secret, 'utf8'), cipher.final(), cipher.getAuthTag()]).toString(
      'base64',
    );
  }

  /** Throws unless it was sealed with this key and context, and is unchanged. */
  open(sealed: string, context = ''): string {
    const bytes = Buffer.from(sealed, 'base64');
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv(CIPHER, this.#sealingKey, nonce, { authTagLength: TAG_BYTES })
      .setAAD(Buffer.from(context))
      .setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  }
}
