import { useState } from 'react'

export const VIEWS = ['dashboard', 'status', 'new'] as const

/** All that the cockpit remembers. It is kept in the browser. */
export interface Selection {
  isOpen: boolean
  view: (typeof VIEWS)[number]
  root?: string
  workspace?: string
  /** Counts refreshes. */
  round: number
}

export type Select = (change: Partial<Selection>) => void

const KEY = 'dsh-recowork.selection'

function stored(): Selection {
  return { isOpen: false, view: 'dashboard', round: 0, ...JSON.parse(localStorage.getItem(KEY) ?? '{}') }
}

export function useSelection(): [Selection, Select] {
  const [selection, setSelection] = useState(stored)
  const select: Select = (change) =>
    setSelection((now) => {
      localStorage.setItem(KEY, JSON.stringify({ ...now, ...change }))
      return { ...now, ...change }
    })
  return [selection, select]
}
