export interface Tally {
  passed: number
  /** Attempts that ended in a server error are not counted. */
  judged: number
}

const Z = 1.96

/** Wilson's 95% interval, which holds for few runs and for rates near 0 and 1. */
export function intervalOf({ passed, judged }: Tally): [number, number] {
  if (judged === 0) return [0, 1]
  const centre = (passed + Z ** 2 / 2) / (judged + Z ** 2)
  const margin = (Z * Math.sqrt((passed * (judged - passed)) / judged + Z ** 2 / 4)) / (judged + Z ** 2)
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)]
}

function logChoose(n: number, k: number): number {
  let sum = 0
  for (let at = 1; at <= k; at++) sum += Math.log((n - k + at) / at)
  return sum
}

/** The chance of each number of passes in `after`, if the passes of both runs fell at random. */
function chances([before, after]: [Tally, Tally]): number[] {
  const passes = before.passed + after.passed
  const all = before.judged + after.judged
  return Array.from({ length: after.judged + 1 }, (_, k) =>
    k > passes || passes - k > before.judged
      ? 0
      : Math.exp(logChoose(after.judged, k) + logChoose(before.judged, passes - k) - logChoose(all, passes)),
  )
}

export interface Verdict {
  change: 'better' | 'worse' | 'noise'
  /** The chance of so great a difference if nothing had changed. */
  p: number
}

/** Fisher's exact test, with each case a stratum, so that a hard case which was run more often cannot tip the sum. */
export function compareTallies(pairs: [Tally, Tally][]): Verdict {
  // The chance of each total of passes in the later run.
  const distribution = pairs.map(chances).reduce(convolve, [1])
  const observed = pairs.reduce((sum, [, after]) => sum + after.passed, 0)
  const threshold = (distribution[observed] ?? 0) * (1 + 1e-9)
  const noMoreLikely = distribution.filter((chance) => chance <= threshold)
  const p = Math.min(
    1,
    noMoreLikely.reduce((a, b) => a + b, 0),
  )
  if (p >= 0.05) return { p, change: 'noise' }
  const expected = distribution.reduce((sum, chance, passes) => sum + chance * passes, 0)
  return { p, change: observed > expected ? 'better' : 'worse' }
}

/** The distribution of the sum of two independent counts. */
function convolve(first: number[], second: number[]): number[] {
  const sums: number[] = Array(first.length + second.length - 1).fill(0)
  for (const [i, a] of first.entries()) {
    for (const [j, b] of second.entries()) sums[i + j] = (sums[i + j] ?? 0) + a * b
  }
  return sums
}
