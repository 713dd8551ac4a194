import { createHash } from 'node:crypto'
import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { dirname } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { badInput, codeOf } from './errors.ts'

const MIB = 1024 * 1024
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })

/** A file's exact text, byte order mark included, or nothing if there is no such file. */
export function readText(path: string, limitMib = 4): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) return undefined
  if (!stats.isFile()) throw badInput('NOT_A_FILE', `${path} is not a file.`, 'Move it out of the way.')
  if (stats.size > limitMib * MIB) {
    throw badInput(
      'FILE_TOO_LARGE',
      `${path} is over the limit of ${limitMib} MiB.`,
      'Check that it is the right file.',
    )
  }
  try {
    return utf8.decode(readFileSync(path))
  } catch (error) {
    if (codeOf(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error
    throw badInput('NOT_UTF8', `${path} is not UTF-8 text. Some Windows tools save UTF-16.`, 'Save it as UTF-8.')
  }
}

export function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, '')
}

/** Unlike `existsSync`, this is true of a link that leads nowhere. */
export function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined
}

export function refuseDanglingLink(path: string): void {
  if (isTaken(path) && !existsSync(path))
    throw badInput('DANGLING_LINK', `${path} is a link that leads nowhere.`, 'Bring its target back, or remove it.')
}

/** Replaces a file in one step. An existing file keeps its mode, and a link to it stays a link. */
export function writeText(path: string, text: string, mode?: number): void {
  refuseDanglingLink(path)
  mkdirSync(dirname(path), { recursive: true })
  writeFileAtomic.sync(path, text, mode === undefined ? {} : { mode })
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`
}

export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha256')
  for (const part of parts) hash.update(part).update('\0')
  return hash.digest('hex').slice(0, 16)
}

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 })
}

export function linkTo(target: string, path: string): void {
  remove(path)
  mkdirSync(dirname(path), { recursive: true })
  symlinkSync(target, path)
}
