import { join } from 'node:path'
import type { Host } from '../../host/host.ts'
import { unlessBroken } from '../../util/errors.ts'
import { readText } from '../../util/files.ts'
import type { ModelSettings } from '../settings.ts'
import { modelsAskedFor, tapePaths } from './file.ts'
import { STAMP_FILE, tapeFolder } from './folder.ts'

interface Tested {
  plugin: { dir: string }
  host: Host
  settings: { model: ModelSettings }
}

/**
 * The same setup, with the models under the project's own names. A name is in every request, in the prompt and in the
 * corpus, so a tape that held LLM_MODEL would replay only where that is set. The recorder gives the server its names.
 */
export function withProjectsModelNames<Setup extends Tested>(setup: Setup): Setup {
  const { model } = setup.settings
  const { name, systemone } = model.inProject
  const renamed = Object.entries({ [systemone]: model.systemone, [name]: model.name }).filter(([a, b]) => a !== b)
  const folder = tapeFolder(setup.plugin.dir, setup.host)
  if (renamed.length === 0 || renamed.some(([, onServer]) => isOnTapes(folder, onServer))) return setup
  const namesOnServer = Object.fromEntries(renamed)
  return { ...setup, settings: { ...setup.settings, model: { ...model, name, systemone, namesOnServer } } }
}

const answers = new Map<string, boolean>()

/** Older tapes hold the names that they were recorded with, and replay only under those. */
function isOnTapes(folder: string, name: string): boolean {
  const key = JSON.stringify([folder, name])
  const answer =
    answers.get(key) ??
    ((readText(join(folder, STAMP_FILE), 64) ?? '').includes(`"model": ${JSON.stringify(name)}`) ||
      tapePaths(folder).some((path) => unlessBroken(() => modelsAskedFor(path).includes(name))))
  answers.set(key, answer)
  return answer
}
