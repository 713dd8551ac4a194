import { at } from '../../../report/place.ts'
import type { Named } from '../../evidence.ts'
import { type Problem, type Rule, defineRule } from '../../rule.ts'
import { fileList } from './file-list.ts'

const START_FOLDER = 'the folder that DSH was started from, which is neither the workspace nor its home.'

export const wrongFolder: Rule = defineRule({
  code: 'WRONG_FOLDER',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Files',
  means: 'The plugin uses the folder that DSH was started from.',
  help: 'The workspace is `agent.session.header.cwd`. `DSH_HOME` is often unset: use `resolveDshHome()` of @deepseek-ai/dsh-home-paths.',
  needs: ['files'],
  judge({ files: { changed, readInStartFolder, isStartFolderInRequests } }) {
    const written = changed
      .filter(({ name }) => name.startsWith('elsewhere/'))
      .map((file) => ({ ...file, name: file.name.slice('elsewhere/'.length) }))
    const problems: Problem[] = []
    if (written.length > 0) problems.push(problemWith('writes', written))
    else if (readInStartFolder.length > 0) problems.push(problemWith('looks for', readInStartFolder))
    if (isStartFolderInRequests) problems.push({ message: `The plugin tells the model of ${START_FOLDER}` })
    return problems
  },
})

function problemWith(verb: string, files: Named[]): Problem {
  const place = files[0]?.place
  return {
    message: `The plugin ${verb} ${fileList(files.map(({ name }) => name))}${at(place)} in ${START_FOLDER}`,
    place,
  }
}
