import { existsSync, readFileSync } from 'node:fs'
import { SourceMap } from 'node:module'
import { dirname, join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Thrown } from '../host/protocol/probe.ts'
import { unlessBroken } from '../util/errors.ts'
import { readText } from '../util/files.ts'
import { isInside, packageAround, packagePath } from '../util/paths.ts'

/** Where in an author's source a stack trace points, as `src/index.ts:12`. DSH's own frames are passed over. */
export function authorLocation(stack: string): string | undefined {
  return authorLocations(stack)[0]
}

/** Each such place, the nearest first. */
export function authorLocations(stack: string): string[] {
  const frames = [
    ...stack.matchAll(/^\s*at (?:.*?\(|async )?((?:file:\/\/)?\/[^?\n]+?)(?:\?[^:\n]*)?:(\d+):(\d+)\)?(?: \{)?$/gm),
  ]
    .map(([, file = '', line, column]) => ({
      file: file.startsWith('file:') ? fileURLToPath(file) : file,
      line: Number(line),
      column: Number(column),
    }))
    .filter(({ file }) => !isPartOfHost(file) && !isInside(packagePath('dist'), file))
  const own = frames.filter(({ file }) => !file.includes('/node_modules/'))
  return [...new Set((own.length > 0 ? own : frames.slice(0, 1)).map(placeInSource))]
}

export interface Frame {
  file: string
  line: number
  column: number
}

/** As `src/index.ts:12`, from the folder of its package. */
export function placeInSource(frame: Frame): string {
  const { file, line } = throughSourceMap(frame) ?? frame
  return `${relative(packageAround(frame.file), file)}:${line}`
}

/** The first line of those files that holds `text` as a word. */
export function placeOfText(dir: string, files: string[], text: string): string {
  const word = new RegExp(String.raw`^[^#]*(?<![\w-])${text.replace(/\W/g, '\\$&')}(?![\w-])`)
  for (const file of files) {
    const at = (unlessBroken(() => readText(join(dir, file))) ?? '').split('\n').findIndex((line) => word.test(line))
    if (at >= 0) return `${file}:${at + 1}`
  }
  return `${files[0]}:1`
}

/** Every message gives its place in brackets. This reads the first back, for the formats that want it apart. */
export function placeIn(message: string): { file: string; line: number } | undefined {
  const [, file, line] =
    /\(([^():\n]+\.\w+):(\d+)\)/.exec(message) ?? /^([^():\n]+\.\w+):(\d+):\d+: /m.exec(message) ?? []
  return file ? { file, line: Number(line) } : undefined
}

function isPartOfHost(file: string): boolean {
  if (/\/@deepseek-ai\/|\/dsh-dev\/(hosts\/|\w+\.js$)/.test(file)) return true
  // In a host that was built from source, only the manifests say so.
  const manifest = join(packageAround(file), 'package.json')
  return existsSync(manifest) && /"name":\s*"@deepseek-ai\//.test(readFileSync(manifest, 'utf8'))
}

function throughSourceMap(frame: Frame): { file: string; line: number } | undefined {
  try {
    const map = new SourceMap(JSON.parse(readFileSync(`${frame.file}.map`, 'utf8')))
    const origin = map.findOrigin(frame.line, frame.column)
    return 'fileName' in origin
      ? { file: resolve(dirname(frame.file), origin.fileName), line: origin.lineNumber }
      : undefined
  } catch {
    return undefined
  }
}

/** An error's text on one line, with the author's file and line in place of its stack. */
export function withoutStack(text: string): string {
  const message = (text.split(/\n\s+at /)[0] ?? '').replace(/^Error: /, '').replace(/\s*\n\s*(- )?/g, ' ')
  const location = authorLocation(text)
  return location ? `${message} (${location})` : message
}

/** What was thrown, and the way there through the author's source. */
export interface Fault {
  where: string
  rowId?: string | undefined
  message: string
  places: string[]
}

export function faultOf({ stack, ...thrown }: Thrown): Fault {
  return { ...thrown, message: stack.split(/\n\s+at /)[0] ?? '', places: authorLocations(stack) }
}

export function faultText({ where, message, places }: Fault): string {
  return [`error in ${where}: ${message}`, ...places.map((place) => `  from ${place}`)].join('\n')
}
