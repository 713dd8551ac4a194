import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { progress } from '../report/terminal.ts'
import { remove } from '../util/files.ts'
import { userPath } from '../util/paths.ts'
import { variable } from '../util/variables.ts'
import { serviceFailure } from './diagnosis.ts'
import type { Engine } from './docker.ts'
import { ignoreStatus } from './services.ts'
import { inImage, sharedName } from './stack.ts'

/** As compose.parts.yml has it. */
export function weightsFolder(): string {
  return userPath(variable('MODEL_DIR') ?? `~/.${sharedName()}-models`)
}

/** The volume in which release 0.1 kept the weights, if it exists. */
async function weightsVolume({ api }: Engine): Promise<string | undefined> {
  const name = `${sharedName()}_model-weights`
  const volume = await api.getVolume(name).inspect().catch(ignoreStatus(404))
  return volume ? name : undefined
}

/** Makes the folder as the user's own, and fills it once from that volume, which stays. */
export async function provideWeights(engine: Engine): Promise<void> {
  const folder = weightsFolder()
  mkdirSync(folder, { recursive: true })
  const volume = await weightsVolume(engine)
  if (!volume || existsSync(join(folder, '.copied'))) return
  progress(`Copying the weights from the volume ${volume} to ${folder} (once)`)
  const { ok, output } = await inImage(
    [`${volume}:/from:ro`, `${folder}:/to`],
    'find /from -mindepth 1 -maxdepth 1 -exec cp -a -t /to {} + && touch /to/.copied',
  )
  if (!ok) throw serviceFailure('Copying the weights', output)
}

/** Returns what it has deleted. A folder that the user chose may hold other programs' models, and is theirs to empty. */
export async function deleteWeights(engine: Engine): Promise<string[]> {
  const folder = weightsFolder()
  const volume = await weightsVolume(engine)
  if (volume) await engine.api.getVolume(volume).remove()
  if (!existsSync(folder)) return volume ? [volume] : []
  const { ok, output } = await inImage([`${folder}:/weights`], 'find /weights -mindepth 1 -delete')
  if (!ok) throw serviceFailure('Deleting the weights', output)
  remove(folder)
  return [folder, ...(volume ? [volume] : [])]
}
