import { diffChars } from '../vendor/diff.ts'

/** The candidates most like `typed`, best first. */
export function nearest(typed: string, candidates: string[], count = 3): string[] {
  const wanted = typed.slice(0, 200).toLowerCase()
  const similarity = (candidate: string): number => {
    const shared = diffChars(wanted, candidate.toLowerCase()).filter((part) => !part.added && !part.removed)
    const ratio = (2 * shared.reduce((sum, part) => sum + part.value.length, 0)) / (wanted.length + candidate.length)
    // An MCP tool is usually asked for without its prefix.
    return ratio + (candidate.toLowerCase().endsWith(wanted) ? 1 : 0)
  }
  const scored = candidates.map((name) => ({ name, score: similarity(name) }))
  return scored
    .toSorted((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ name }) => name)
}

/** Whether `typed` is `meant` with a small typo. */
export function isSlipOf(typed: string, meant: string): boolean {
  const changed = diffChars(typed.slice(0, 200).toLowerCase(), meant.toLowerCase()).filter(
    (part) => part.added || part.removed,
  )
  return changed.reduce((sum, part) => sum + part.value.length, 0) <= Math.min(2, meant.length / 3)
}
