import { readFileSync } from 'node:fs'
import { packagePath } from '../../util/paths.ts'
import { type Catalogue, plainSignature } from '../api/catalogue.ts'

const PREAMBLE = `import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Duplex, Readable, Writable } from 'node:stream'
import type { Context, Fiber, Service } from '@deepseek-ai/cordis'`

export function supplementText(): string {
  return readFileSync(packagePath('dev/types/supplement.d.ts'), 'utf8')
}

/** One declaration file for all of a host's services, events and types. */
export function declarationsOf({ services, events, types }: Catalogue): string {
  const className = (key: string): string => `Service_${key}`
  return [
    PREAMBLE,
    ...types.map(wholeDeclaration),
    ...services.map(({ key, methods }) => `declare class ${className(key)} {\n${methods.map(member).join('\n')}\n}`),
    "declare module '@deepseek-ai/cordis' {\ninterface Context {",
    ...services.map(({ key, description }) => member({ description, signature: `${key}: ${className(key)}` })),
    '}\ninterface Events {',
    ...events.map(member),
    '}\n}',
    supplementText(),
  ].join('\n')
}

function member({ signature, description }: { signature: string; description?: string | undefined }): string {
  const comment = description ? `/** ${description.replaceAll('*/', '*\\/')} */\n` : ''
  return `${comment}${plainSignature(signature)};`
}

/** The catalogue cuts long ones short. What it kept of those stays typed, and the rest is left open. */
function wholeDeclaration({ name, declaration }: Catalogue['types'][number]): string {
  if (!declaration.includes('…truncated')) return declaration
  const lastMember = [...declaration.matchAll(/^ {4}\S.*;$/gm)].at(-1)
  if (!lastMember || declaration.startsWith('export type')) return `export type ${name} = any;`
  return `${declaration.slice(0, lastMember.index + lastMember[0].length)}\n    [more: string]: any;\n}`
}

/** A package's own file. The catalogue does not say which package has a type, so each offers them all. */
export function packageDeclarations(exported: string[], api: string, apiPath: string): string {
  const lines = exported.map((name) => {
    if (name === 'default') return 'declare const main: any;\nexport default main;'
    const kind = new RegExp(`^export (?:declare |abstract )*(class|const|function|interface|type) ${name}\\b`, 'm')
      .exec(api)
      ?.at(1)
    if (kind) return `export { ${name} } from '${apiPath}';`
    return `export declare const ${name}: any;\nexport type ${name} = any;`
  })
  return [`export type * from '${apiPath}';`, ...lines, ''].join('\n')
}

/** Values that share their name with one of the catalogue's types, as `SessionId` does. */
export function valuesBesideTypes(exported: string[], { types }: Catalogue): string {
  const both = types.filter(
    ({ name, declaration }) => exported.includes(name) && /^export (type|interface)/.test(declaration),
  )
  return both.map(({ name }) => `export declare const ${name}: any;\n`).join('')
}
