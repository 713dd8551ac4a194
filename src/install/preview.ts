import type { Change } from '../home/plan/changes.ts'
import type { HomeLayout } from '../home/layout.ts'
import { secretsIn } from '../util/secrets.ts'
import { redactor } from '../report/redactor.ts'
import { unlessBroken } from '../util/errors.ts'
import { isInside } from '../util/paths.ts'
import { parseYaml } from '../util/yaml.ts'
import { createTwoFilesPatch } from '../vendor/diff.ts'

/** The changes as a diff. dsh-dev's own files are only named; there is no context, which could hold a key. */
export function previewChanges(changes: Change[], layout: HomeLayout): string {
  const lines = changes.map((change) => {
    const { path } = change
    if (change.kind === 'link') return change.after ? `link ${path} -> ${change.after}` : `remove ${path}`
    if (change.kind !== 'text') return `${change.kind} ${change.from} to ${path}`
    if (isInside(layout.state, path) || isInside(layout.support, path))
      return `${change.after ? 'write' : 'remove'} ${path}`
    for (const text of path.endsWith('.yml') ? [change.before, change.after] : [])
      redactor.learn(secretsIn(unlessBroken(() => parseYaml(text ?? '', path))))
    const from = change.before === undefined ? '/dev/null' : path
    const diff = createTwoFilesPatch(from, path, change.before ?? '', change.after ?? '', undefined, undefined, {
      context: 0,
    })
    return diff.slice(diff.indexOf('--- ')).replaceAll('\r\n', '\n').trimEnd()
  })
  return [...new Set(lines)].join('\n')
}
