import { closeSync, globSync, openSync, readSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Excerpt, Overview, Part, Place, Status } from './api.ts'
import { filledPoints, questionsIn, sectionsOf, stageOf } from './digest.ts'
import type { Config } from './index.ts'
import type { Point } from './markdown.ts'
import { isBelow, realPath, resolvePlace } from './paths.ts'
import { Refusal } from './refusals.ts'
import { setUpHint } from './set-up-hint.ts'

/** The documents that may be read, by how their paths end in either language. The manifest says where they are. */
const DOCUMENTS = {
  agents: /^AGENTS\.md$/,
  index: /^[^/]+\/index\.md$/,
  brief: /^[^/]+\/[^/]*(brief|简报)\.md$/,
  questions: /^[^/]+\/(open-questions|待确认问题)\.md$/,
  progress: /^[^/]+\/(learning-progress|学习进度)\.md$/,
  role: /^[^/]+\/(role-contract|角色设定)\.md$/,
  standard: /^([^/]+\/(document-standard|文档规范)|web-design-standard|网页设计规范)\.md$/,
}

const LISTED = '{*,*/*,*/*/*}/rw-manifest.json'
const READ_BYTES = 256 * 1024
const EXCERPT_CHARS = 1500

interface Manifest {
  template: string
  locale: string
  files: object
}

/** The start of a regular file that is really inside the workspace. */
function readInside(workspace: string, name: string): string | undefined {
  const path = realPath(join(workspace, name))
  if (!path || !isBelow(realPath(workspace) ?? workspace, path) || !statSync(path).isFile()) return undefined
  const file = openSync(path, 'r')
  try {
    const bytes = Buffer.alloc(READ_BYTES)
    return new TextDecoder().decode(bytes.subarray(0, readSync(file, bytes))).replaceAll('\r\n', '\n')
  } finally {
    closeSync(file)
  }
}

export function readManifest(workspace: string): Manifest | undefined {
  try {
    const { tool, template, locale, files = {} } = JSON.parse(readInside(workspace, 'rw-manifest.json') ?? '')
    const isName = (value: unknown): boolean => typeof value === 'string' && /^[\w-]{1,64}$/.test(value)
    return tool === 'RecoWork' && isName(template) && isName(locale)
      ? { template, locale, files: { ...files } }
      : undefined
  } catch {
    return undefined
  }
}

export function readStatus(config: Config, place: Place): Status {
  const { path } = resolvePlace(config.allowedRoots, place)
  const manifest = readManifest(path)
  if (!manifest) throw new Refusal('noManifest', { path })
  const listed = ['AGENTS.md', ...Object.keys(manifest.files)]
  const found = Object.entries(DOCUMENTS).flatMap(([kind, pattern]) => {
    const name = listed.find((candidate) => pattern.test(candidate))
    // A link could give any file of the workspace a document's name.
    const text = name && realPath(join(path, name)) === join(path, name) ? readInside(path, name) : undefined
    return name ? [{ kind, name, text }] : []
  })
  const documentOf = (kind: keyof typeof DOCUMENTS): Part<Point> => {
    const { name, text } = found.find((one) => one.kind === kind) ?? {}
    if (text === undefined) return { items: [], path: name, trouble: name ? 'missing' : undefined }
    return {
      items: filledPoints(text, kind === 'questions' ? 'drop' : 'keep'),
      path: name,
      trouble: statSync(join(path, name ?? '')).size > READ_BYTES ? 'tooLong' : undefined,
    }
  }
  const brief = documentOf('brief')
  const questions = documentOf('questions')
  const { blocking, open } = questionsIn(questions.items)
  return {
    path,
    template: manifest.template,
    locale: manifest.locale,
    stage: stageOf(documentOf('index').items, brief.items, documentOf('progress').items),
    blocking: { ...questions, items: blocking },
    open: { ...questions, items: open },
    brief: { ...brief, items: sectionsOf(brief.items) },
    documents: found.flatMap(({ name, text }): Excerpt[] =>
      text === undefined
        ? []
        : [{ path: name, text: text.slice(0, EXCERPT_CHARS).toWellFormed(), isCut: text.length > EXCERPT_CHARS }],
    ),
    missing: found.filter(({ text }) => text === undefined).map(({ name }) => name),
  }
}

export function readOverview({ allowedRoots, templates }: Config): Overview {
  const workspacesIn = (root: string): string[] =>
    globSync(LISTED, { cwd: root, exclude: ['**/node_modules'] })
      .map(dirname)
      .filter(
        (name) => realPath(join(root, name)) === join(realPath(root) ?? root, name) && readManifest(join(root, name)),
      )
      .toSorted()
  return {
    templates,
    roots: allowedRoots.map((root) => ({ root, workspaces: workspacesIn(root) })),
    setUp: setUpHint(),
  }
}
