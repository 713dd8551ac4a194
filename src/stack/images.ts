import { progress } from '../report/terminal.ts'
import { run } from '../util/process.ts'
import { imageSourceDigest } from './container/source-digest.ts'
import { type ComposeContext, runCompose } from './compose.ts'
import { serviceFailure } from './diagnosis.ts'
import { TEST_SERVICE, WEB_SERVICE } from './services.ts'

const IMAGES = ['dsh-dev-web', 'dsh-dev-test']

/** Builds the images, unless they were made from this very source. */
export async function ensureImages(compose: ComposeContext, force: boolean): Promise<void> {
  if (!force && (await Promise.all(IMAGES.map(isCurrent))).every(Boolean)) return
  progress('Building the images (a few minutes the first time)')
  const result = await runCompose(compose, ['build', WEB_SERVICE, TEST_SERVICE])
  if (!result.ok) throw serviceFailure('The build', result.output)
}

async function isCurrent(image: string): Promise<boolean> {
  const ask = ['--rm', '--pull=never', '--network=none', '--entrypoint=dsh-dev', image, 'container', 'digest']
  return (await run(['docker', 'run', ...ask], { timeoutMs: 60_000 })).stdout.trim() === imageSourceDigest()
}
