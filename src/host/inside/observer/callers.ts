import { pathToFileURL } from 'node:url'
import type { WitnessOptions } from '../../protocol/witness.ts'

export interface Caller {
  stack: string
  /** A library of the plugin's made the call, and not its own code. */
  isLibrary: boolean
}

let subject: WitnessOptions | undefined

export function watchFor(options: WitnessOptions): boolean {
  const isFirst = !subject
  subject ??= options
  return isFirst
}

function isBelow(frame: string, dir: string): boolean {
  return frame.includes(`${dir}/`) || frame.includes(`${pathToFileURL(dir).href}/`)
}

/** The call under way, if the plugin made it. What the host does on a plugin's behalf is the host's to clean up. */
export function pluginsCall(): Caller | undefined {
  const limit = Error.stackTraceLimit
  Error.stackTraceLimit = 30
  const stack = String(new Error('called').stack)
  Error.stackTraceLimit = limit
  if (!subject) return undefined
  const { dir, modules, otherBundles } = subject
  const frames = stack
    .split('\n')
    .filter(
      (line) => /:\d+:\d+\)?$/.test(line) && !/[( ]node:|\/dist\/host\/inside\/|\/@deepseek-ai\/cordis\//.test(line),
    )
  const [nearest = ''] = frames
  if (isBelow(nearest, dir) && !isBelow(nearest, `${dir}/node_modules`)) return { stack, isLibrary: false }
  const isAnothers = frames.some((frame) => otherBundles.some((other) => isBelow(frame, other)))
  return isBelow(nearest, modules) && !isAnothers ? { stack, isLibrary: true } : undefined
}
