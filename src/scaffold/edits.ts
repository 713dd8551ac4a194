import { applyEdits, modify } from 'jsonc-parser'
import { withoutBom } from '../util/files.ts'
import { parseYamlDocument } from '../util/yaml.ts'
import { type ParsedNode, isMap, isScalar, isSeq } from '../vendor/yaml.ts'

// Each changes one value, and leaves every other byte of the author's file as it is.

export function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n'
}

export function withJsonValue(text: string, path: string[], value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: lineEndOf(text) }
  return applyEdits(text, modify(text, path, value, { formattingOptions }))
}

export function withLine(text: string, line: string): string {
  const lineEnd = lineEndOf(text)
  const isAtLineStart = withoutBom(text) === '' || text.endsWith('\n')
  return text + (isAtLineStart ? '' : lineEnd) + line + lineEnd
}

/**
 * Appends `item` to a top-level list in a YAML file. If there is no such list, it is made with `earlier` and `item`.
 */
export function withListItem(text: string, path: string, key: string, item: string, earlier: string[] = []): string {
  const { contents } = parseYamlDocument(text, path)
  const pair = isMap(contents) ? contents.items.find((one) => isScalar(one.key) && one.key.value === key) : undefined
  const whole = `[${[...earlier, item].join(', ')}]`
  const splice = (at: number, added: string): string => text.slice(0, at) + added + text.slice(at)
  if (!pair)
    return isMap(contents) && contents.flow
      ? splice(contents.range[0] + 1, ` ${key}: ${whole},`)
      : withLine(text, `${key}: ${whole}`)
  const last = isSeq(pair.value) ? (pair.value.items.at(-1) as ParsedNode | undefined) : undefined
  const [start = 0, end = 0] = pair.value?.range ?? []
  if (!last && end > start) return text.slice(0, start) + whole + text.slice(end)
  if (!last) return splice(text.indexOf(':', pair.key.range[1]) + 1, ` ${whole}`)
  if (isSeq(pair.value) && pair.value.flow) return splice(last.range[1], `, ${item}`)
  const dash = text.slice(text.lastIndexOf('\n', last.range[0]) + 1, last.range[0])
  const restOfLine = /^[^\r\n]*/.exec(text.slice(last.range[1]))?.[0] ?? ''
  return splice(last.range[1] + restOfLine.length, `${lineEndOf(text)}${dash}${item}`)
}
