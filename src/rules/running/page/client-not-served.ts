import { type Rule, defineRule } from '../../rule.ts'
import { titleOfPage } from './title.ts'

export const clientNotServed: Rule = defineRule({
  code: 'CLIENT_NOT_SERVED',
  severity: 'error',
  waivable: false,
  subject: 'running',
  stages: ['host'],
  title: 'Browser',
  means: 'The host does not serve your browser code.',
  help: 'It needs `dsh.client.platform` "web", `./client` and `./package.json` in `exports`, and a row named after the package.',
  needs: ['pages'],
  judge: ({ pages }) =>
    pages
      .filter(({ isServed }) => !isServed)
      .map((page) => ({
        title: titleOfPage(page),
        message: `The host does not serve the browser code of ${page.packageName}.`,
      })),
})
