import { existsSync, readFileSync } from 'node:fs'
import { SourceMap } from 'node:module'
import { dirname, join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isInside, packageAround, packagePath } from '../util/paths.ts'

/** Where in an author's source a stack trace points, as `src/index.ts:12`. DSH's own frames are passed over. */
export function authorLocation(stack: string): string | undefined {
  const frames = [
    ...stack.matchAll(/^\s*at (?:.*?\(|async )?((?:file:\/\/)?\/[^?\n]+?)(?:\?[^:\n]*)?:(\d+):(\d+)\)?(?: \{)?$/gm),
  ]
    .map(([, file = '', line, column]) => ({
      file: file.startsWith('file:') ? fileURLToPath(file) : file,
      line: Number(line),
      column: Number(column),
    }))
    .filter(({ file }) => !isPartOfHost(file) && !isInside(packagePath('dist'), file))
  const frame = frames.find(({ file }) => !file.includes('/node_modules/')) ?? frames[0]
  if (!frame) return undefined
  const { file, line } = throughSourceMap(frame) ?? frame
  return `${relative(packageAround(frame.file), file)}:${line}`
}

function isPartOfHost(file: string): boolean {
  if (/\/@deepseek-ai\/|\/dsh-dev\/(hosts\/|\w+\.js$)/.test(file)) return true
  // In a host that was built from source, only the manifests say so.
  const manifest = join(packageAround(file), 'package.json')
  return existsSync(manifest) && /"name":\s*"@deepseek-ai\//.test(readFileSync(manifest, 'utf8'))
}

function throughSourceMap(frame: {
  file: string
  line: number
  column: number
}): { file: string; line: number } | undefined {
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
