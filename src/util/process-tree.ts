import { spawnSync } from 'node:child_process'

export interface Process {
  pid: number
  command: string
}

/**
 * The live processes that `starter` has started: its descendants, and orphans that are still in its group.
 * The group's `leader` differs where a wrapper script started it.
 */
export function startedBy(starter: number, leader: number = starter): Process[] | undefined {
  const listing = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,pgid=,stat=,args='], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  })
  if (listing.status !== 0) return undefined
  const all = [...listing.stdout.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+)\s+[^Z\s]\S*\s+(.*)$/gm)].map(
    ([, pid, parent, group, command = '']) => {
      return { pid: Number(pid), parent: Number(parent), group: Number(group), command }
    },
  )
  const family = new Set([leader])
  // A Set visits what is added during the loop.
  for (const pid of family) {
    for (const { pid: child, parent, group } of all) if (parent === pid || group === pid) family.add(child)
  }
  // The starter itself and the wrappers above it are not among what it has started.
  let ancestor: number | undefined = starter
  while (ancestor && family.has(ancestor)) {
    family.delete(ancestor)
    ancestor = all.find(({ pid }) => pid === ancestor)?.parent
  }
  return all.filter(({ pid }) => family.has(pid)).map(({ pid, command }) => ({ pid, command }))
}

export function killAll(processes: Process[]): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, 'SIGKILL')
    } catch {
      // It has ended.
    }
  }
}
