// A file name is any bytes. One that is not UTF-8 is held with its high bytes as lone surrogates, so that none is lost.
import { isUtf8 } from 'node:buffer';

const ESCAPE = 0xdc00;

export const nameFromBytes = (bytes: Buffer) =>
  isUtf8(bytes)
    ? bytes.toString()
    : Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : ESCAPE + byte)).join('');

export const bytesOfName = (name: string) =>
  name.isWellFormed()
    ? Buffer.from(name)
    : Buffer.concat(
        Array.from(name, (char) => (char.isWellFormed() ? Buffer.from(char) : Buffer.of(char.charCodeAt(0) - ESCAPE))),
      );

/** The path as `node:fs` takes it. */
export const onDisk = (path: string) => (path.isWellFormed() ? path : bytesOfName(path));

export const pathFromBytes = (bytes: Buffer) =>
  bytes
    .toString('latin1')
    .split('/')
    .map((name) => nameFromBytes(Buffer.from(name, 'latin1')))
    .join('/');
