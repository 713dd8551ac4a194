import type { Place } from '../util/errors.ts'

export type { Place }

/** As `src/index.ts:12`. */
export function placeText({ file, line }: Place): string {
  return `${file}:${line}`
}

/** For the end of a phrase: the place in brackets, or nothing. */
export function at(place: Place | undefined): string {
  return place ? ` (${placeText(place)})` : ''
}
