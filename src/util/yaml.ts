import {
  type Document,
  type ScalarTag,
  YAMLParseError,
  isCollection,
  isScalar,
  parseDocument,
  stringify,
  visit,
} from '../vendor/yaml.ts'
import { badInput, messageOf } from './errors.ts'

/** A `!!js` value: code that DSH evaluates when it loads the row. */
export class JsExpression {
  readonly source: string

  constructor(source: string) {
    this.source = source
  }
}

const jsTag: ScalarTag = {
  tag: 'tag:yaml.org,2002:js',
  identify: (value) => value instanceof JsExpression,
  resolve: (source) => new JsExpression(source),
  stringify: ({ value }) => JSON.stringify((value as JsExpression).source),
}

/** Parses YAML as DSH writes it. An error names the place but quotes nothing: the line may hold a key. */
export function parseYamlDocument(text: string, path: string): Document.Parsed {
  // DSH ends a line there and this parser does not, so a comment would swallow the rows after it.
  if (/\r(?!\r*\n)/.test(text))
    throw badInput('BAD_YAML', `${path} has a line that ends in a bare CR.`, 'Save it with LF or CRLF line endings.')
  // The parser counts a byte order mark as indentation. A line break in its place keeps every offset.
  const document = parseDocument(text.replace(/^\uFEFF/, '\n'), {
    customTags: [jsTag],
    prettyErrors: false,
    logLevel: 'error',
    // The parser's own check compares each key with every other.
    uniqueKeys: false,
  })
  const error = document.errors[0] ?? structuralError(document)
  if (!error) return document
  const line = text.slice(0, error.pos[0]).split('\n').length
  const cause = error.code === 'MULTIPLE_DOCS' ? 'it holds more than one document' : error.message
  const nextStep = text.split('\n')[line - 1]?.includes('\u00A0')
    ? 'That line has a no-break space, as text from a web page may. Type a plain one.'
    : 'Correct that line.'
  throw badInput('BAD_YAML', `${path}:${line} is not valid YAML: ${cause}.`, nextStep)
}

/** A key that is there twice, or an alias of something that holds it. */
function structuralError(document: Document.Parsed): YAMLParseError | undefined {
  let error: YAMLParseError | undefined
  visit(document, {
    Alias(_, alias, ancestors) {
      const isNamedAbove = ancestors.some((node) => isCollection(node) && node.anchor === alias.source)
      if (!isNamedAbove || !ancestors.some((node) => node === alias.resolve(document))) return
      const [start = 0, end = 0] = alias.range ?? []
      error ??= new YAMLParseError([start, end], 'BAD_ALIAS', 'an alias stands inside its own anchor')
    },
    Map(_, { items }) {
      const seen = new Set<unknown>()
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        const [start = 0, end = 0] = key.range ?? []
        if (seen.has(key.value)) error ??= new YAMLParseError([start, end], 'DUPLICATE_KEY', 'Map keys must be unique')
        seen.add(key.value)
      }
    },
  })
  return error
}

export function parseYaml(text: string, path: string): unknown {
  const document = parseYamlDocument(text, path)
  try {
    return document.toJS()
  } catch (error) {
    throw badInput('BAD_YAML', `${path} is not valid YAML: ${messageOf(error)}.`, 'Correct its anchors and aliases.')
  }
}

/** Every string is quoted, so that no YAML dialect reads a user's text as a number or a date. */
export function yamlText(value: unknown, style: 'block' | 'flow' = 'block'): string {
  return stringify(value, {
    customTags: [jsTag],
    collectionStyle: style === 'flow' ? 'flow' : 'any',
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
    aliasDuplicateObjects: false,
    lineWidth: 0,
  })
}
