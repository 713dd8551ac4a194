import { closeSync, openSync, readSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Excerpt, Overview, Place, Status } from './api.ts'
import { blockingQuestions, briefPoints, stageOf } from './digest.ts'
import type { Config } from './index.ts'
import { isBelow, realPath, resolvePlace } from './paths.ts'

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
  if (!manifest) throw new Error(`${path} has no valid rw-manifest.json.`)
  const listed = ['AGENTS.md', ...Object.keys(manifest.files)]
  const texts: Record<string, string> = {}
  const documents = Object.entries(DOCUMENTS).flatMap(([kind, pattern]): Excerpt[] => {
    const name = listed.find((candidate) => pattern.test(candidate))
    // A link could give any file of the workspace a document's name.
    const text = name && realPath(join(path, name)) === join(path, name) ? readInside(path, name) : undefined
    if (!name || text === undefined) return []
    texts[kind] = text
    return [{ path: name, text: text.slice(0, EXCERPT_CHARS).toWellFormed(), isCut: text.length > EXCERPT_CHARS }]
  })
  const { index = '', brief = '', questions = '', progress = '' } = texts
  const { template, locale } = manifest
  return {
    path,
    template,
    locale,
    stage: stageOf(index, brief, progress),
    blocking: blockingQuestions(questions),
    brief: briefPoints(brief),
    documents,
  }
}

export function readOverview({ allowedRoots, templates }: Config): Overview {
  const workspacesIn = (root: string): string[] => {
    const children = realPath(root) ? readdirSync(root, { withFileTypes: true }) : []
    return children
      .filter((child) => child.isDirectory() && readManifest(join(root, child.name)))
      .map((child) => child.name)
      .toSorted()
  }
  return { templates, roots: allowedRoots.map((root) => ({ root, workspaces: workspacesIn(root) })) }
}
