import { at } from '../../../report/place.ts'
import { slugOf } from '../../../util/paths.ts'
import { type Rule, defineRule } from '../../rule.ts'
import { fileList } from './file-list.ts'

/** What DSH reads whether or not the plugin is there. */
const READ_BY_HOST =
  /^(user\/\.agents|(user|workspace)\/\.dsh\/(skills|\.agent-presets|AGENTS\.md|cordis\.patch\.yml)|workspace\/\.agents)(\/|$)/

/** Hidden, but other programs act on what is there. */
const SHARED = /^user\/\.(ssh|local\/bin|config\/(git|autostart|systemd|fish))\//

export const filesLeft: Rule = defineRule({
  code: 'FILES_LEFT',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Files',
  means: "Files stay outside the plugin's own data.",
  help: 'Keep data in a folder of your own in the home. Register skills and presets with the host, or take the files back in a disposer.',
  needs: ['files'],
  judge({ files: { changed, packageName } }) {
    const left = changed.filter(({ name }) => !name.startsWith('elsewhere/') && !isOwnData(name, packageName))
    if (left.length === 0) return []
    const paths = fileList(left.map(({ name }) => name.replace(/^user\//, '~/')))
    const place = left[0]?.place
    return [{ message: `Left outside the plugin's own data, even after its removal: ${paths}${at(place)}.`, place }]
  },
  passes: () => [{ message: 'stay in its own data, with no DSH_HOME and from another folder' }],
})

/** A plugin's own data is in a hidden folder of the user's, in the workspace's `.dsh`, or under its own name. */
function isOwnData(path: string, packageName: string): boolean {
  if (READ_BY_HOST.test(path) || SHARED.test(path)) return false
  if (/^(user\/\.[^/]+|workspace\/\.dsh)\//.test(path)) return true
  const ownName = slugOf(packageName.replace(/^@.*\//, '').replace(/^dsh-(plugin-)?/, ''), 100)
  const [, top = '', ...below] = path.split('/')
  const isHiddenFolder = /^\.\w{4,}$/.test(top) && below.length > 0
  return slugOf(top, 200).includes(ownName) || (isHiddenFolder && ownName.split('-').includes(top.slice(1)))
}
