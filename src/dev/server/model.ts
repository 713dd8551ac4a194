import { listModels } from '../../model/endpoint.ts'
import { type ModelSettings, refuseNoRoom } from '../../model/settings.ts'
import { progress } from '../../report/terminal.ts'
import { reportable } from '../../util/errors.ts'
import { variable } from '../../util/variables.ts'

/** The `local` model if it answers, with the server's own length; otherwise the scripted one, and why. */
export async function chooseDevModel(model: ModelSettings, scriptedUrl: string): Promise<ModelSettings> {
  try {
    const served = await listModels({ baseUrl: model.baseUrl, apiKey: variable('LOCAL_API_KEY') }, 1500)
    const found = served.find(({ name }) => name === model.name)
    const contextWindow = model.isWindowSet ? model.contextWindow : (found?.length ?? model.contextWindow)
    refuseNoRoom({ ...model, contextWindow })
    progress(
      `Model: ${model.name} at ${model.baseUrl}${found ? '' : ', which does not list that name. Set LLM_MODEL if turns fail.'}`,
    )
    return { ...model, contextWindow }
  } catch (error) {
    progress(`Model: the built-in scripted one. ${reportable(error).message}`)
    progress('Type  call TOOL {"argument": "value"}  in the page to run a tool.')
    return { ...model, baseUrl: scriptedUrl, label: 'Scripted model' }
  }
}
