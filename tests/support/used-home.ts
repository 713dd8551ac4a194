import { join } from 'node:path'
import { newMachine, writeFiles } from './machine.ts'
import { callApi, startDshWeb } from './web.ts'

export const provider = (name, model) => `      ${name}:
        api: openai-completions
        baseURL: !!js "'http://127.0.0.1:' + 9 + '/v1'"
        apiKeyEnv: THEIR_KEY
        models: [{ id: ${model} }]
`
export const providersRow = (...providers) => `- id: llm-pi-ai\n  config:\n    providers:\n${providers.join('')}`
export const THEIR_PATCH = `# my notes, 中文\n\n# about my provider\n${providersRow(provider('mine', 'my-model'))}`
export const MANIFEST =
  '{\n\t"name": "dsh-profile-web",\n\t"dsh": {"profile": {"bundles": ["@deepseek-ai/dsh-base", "@deepseek-ai/dsh-web-app"]}}\n}'

/** A user who has run DSH before, with a provider of their own. */
export function usedMachine(patch = THEIR_PATCH, files = {}, env = {}) {
  const machine = newMachine(env)
  writeFiles(machine.dshHome, {
    'profiles/web/package.json': MANIFEST,
    'profiles/web/cordis.patch.yml': patch,
    'sessions/kept.txt': 'a session',
    ...files,
  })
  return { ...machine, patch: join(machine.dshHome, 'profiles/web/cordis.patch.yml') }
}

export async function modelsOffered(machine) {
  // The catalogue leaves out a provider whose key is not set.
  const dsh = await startDshWeb(machine, { THEIR_KEY: 'theirs', QWEN_TOKEN_PLAN_API_KEY: 'unused' })
  const { groups } = await callApi(dsh.url, 'session/modelCatalog')
  await dsh.stop()
  return groups.flatMap((group) => group.models.map((model) => `${group.id}/${model.id}`))
}
