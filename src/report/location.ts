import { existsSync, readFileSync } from 'node:fs'
import { SourceMap } from 'node:module'
import { dirname, join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { unlessBroken } from '../util/errors.ts'
import { readText } from '../util/files.ts'
import { isInside, packageAround, packagePath } from '../util/paths.ts'
import { type Place, at, placeText } from './place.ts'

/** Where in an author's source a stack trace points. DSH's own frames are passed over. */
export function authorPlace(stack: string): Place | undefined {
  return authorPlaces(stack)[0]
}

/** Each such place, the nearest first. */
function authorPlaces(stack: string): Place[] {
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
  return (own.length > 0 ? own : frames.slice(0, 1)).map(placeInSource)
}

export interface Frame {
  file: string
  line: number
  column: number
}

export function placeInSource(frame: Frame): Place {
  const { file, line } = throughSourceMap(frame) ?? frame
  return { file: relative(packageAround(frame.file), file), line }
}

/** The first line of those files that holds `text` as a word. */
export function placeOfText(dir: string, files: string[], text: string): Place {
  const word = new RegExp(String.raw`^[^#]*(?<![\w-])${text.replace(/\W/g, '\\$&')}(?![\w-])`)
  for (const file of files) {
    const index = (unlessBroken(() => readText(join(dir, file))) ?? '').split('\n').findIndex((line) => word.test(line))
    if (index >= 0) return { file, line: index + 1 }
  }
  return { file: files[0] ?? 'package.json', line: 1 }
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
  return message + at(authorPlace(text))
}

/** What was thrown, and the way there through the author's source. */
export interface Fault {
  where: string
  rowId?: string | undefined
  message: string
  places: string[]
}

export function faultOf({ stack, ...thrown }: Pick<Fault, 'where' | 'rowId'> & { stack: string }): Fault {
  return {
    ...thrown,
    message: stack.split(/\n\s+at /)[0] ?? '',
    places: [...new Set(authorPlaces(stack).map(placeText))],
  }
}

export function faultText({ where, message, places }: Fault): string {
  return [`error in ${where}: ${message}`, ...places.map((place) => `  from ${place}`)].join('\n')
}
