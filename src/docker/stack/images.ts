import { progress } from '../../report/terminal.ts'
import { run } from '../../util/process.ts'
import { imageSourceDigest } from '../container/source-digest.ts'
import { serviceFailure } from './diagnosis.ts'
import { type Stack, compose } from './stack.ts'

const IMAGES = ['dsh-dev-web', 'dsh-dev-test']

/** Builds the images, unless they were made from this very source. */
export async function ensureImages(stack: Stack, force: boolean): Promise<void> {
  if (!force && (await Promise.all(IMAGES.map(isCurrent))).every(Boolean)) return
  progress('Building the images (a few minutes the first time)')
  const variables = { PLUGIN_DIR: stack.pluginDir }
  const result = await compose({
    project: stack.project,
    file: 'compose.yml',
    args: ['build'],
    variables,
    onOutput: showSteps(),
  })
  if (!result.ok) throw serviceFailure('The build', result.output)
}

async function isCurrent(image: string): Promise<boolean> {
  const ask = ['--rm', '--pull=never', '--network=none', '--entrypoint=dsh-dev', image, 'container', 'digest']
  return (await run(['docker', 'run', ...ask], { timeoutMs: 60_000 })).stdout.trim() === imageSourceDigest()
}

/** Picks build steps and finished layers out of Compose's output, each once. */
export function showSteps(): (text: string) => void {
  const shown = new Set<string>()
  return (text) => {
    for (const [, step, pull] of text.matchAll(
      /^#\d+ (\[[\w -]+ \d+\/\d+\] .{1,60})|^ *(.* (?:Pulling|Pull complete|Pulled))(?: 0B)? *$/gm,
    )) {
      const line = step ?? pull ?? ''
      if (!shown.has(line)) progress(`  ${line}`)
      shown.add(line)
    }
  }
}
