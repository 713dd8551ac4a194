import { at } from '../../../report/place.ts'
import type { PageError, PageRecord } from '../../evidence.ts'
import { type Problem, type Rule, defineRule } from '../../rule.ts'
import { titleOfPage } from './title.ts'

const MOST_REPORTED = 5

export const browserError: Rule = defineRule({
  code: 'BROWSER_ERROR',
  severity: 'error',
  waivable: true,
  subject: 'running',
  stages: ['host'],
  title: 'Browser',
  means: 'Browser code throws, or a page of settings is blank.',
  help: 'Open the page with `dsh-dev dev` to see it happen.',
  needs: ['pages'],
  judge: ({ pages }) =>
    pages
      .filter(({ isServed }) => isServed)
      .flatMap((page) => problemsOf(page).map((problem) => ({ ...problem, title: titleOfPage(page) }))),
  passes: ({ pages }) =>
    pages.map((page) => {
      const opened = page.openedSlots.length > 0 ? `, with ${page.openedSlots.join(', ')} open` : ''
      return { title: titleOfPage(page), message: `has a clean console${opened}` }
    }),
})

function problemsOf(page: PageRecord): Problem[] {
  // From a route of its own, a 404 is the plugin's way to say that it has nothing yet.
  const isOwnNotFound = ({ status, path = '' }: PageError): boolean => status === 404 && page.ownRoutes.includes(path)
  const onOpen = page.errorsOnOpen.filter((error) => !isOwnNotFound(error))
  if (onOpen.length > 0) return consoleProblems(onOpen)
  if (!page.isLoaded) return [{ message: 'The page did not finish loading.' }]

  // The value that was typed may well be refused, and that be logged.
  const onSave = page.errorsOnSave.filter((error) => {
    const { isUncaught, status = 0, path = '' } = error
    if (isOwnNotFound(error)) return page.refusedWrites.includes(path)
    return isUncaught || status === 404 || status === 405 || status >= 500
  })
  const blank = page.blank.map((label) => ({
    message: `The page of settings "${label}" is blank.`,
    fix: 'Have its component return what it shows.',
  }))
  return [...blank, ...consoleProblems(onSave)]
}

function consoleProblems(errors: PageError[]): Problem[] {
  // React and the host each log the same throw, and the host's text holds React's.
  const distinct = errors.filter(
    ({ text }, index) =>
      !errors.some((other, otherIndex) => (other.text === text ? otherIndex < index : other.text.includes(text))),
  )
  return distinct.slice(0, MOST_REPORTED).map(({ text, place }) => {
    const slot = /crashed in '(.+?)'/.exec(text)?.[1]
    return {
      message: `An error in the browser console: ${text}${at(place)}`,
      place,
      ...(slot && { fix: `Users see a blank there. "dsh-dev api ${slot}" lists the props that it gets.` }),
    }
  })
}
