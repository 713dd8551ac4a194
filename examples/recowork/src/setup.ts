#!/usr/bin/env node
import { realpathSync, statSync } from 'node:fs'
import { parseArgs } from 'node:util'
import {
  DevError,
  Exit,
  badInput,
  configureRow,
  homeLayout,
  homePath,
  messageOf,
  userPath,
} from 'dsh-dev-platform/kit/setup'

const USAGE = 'Usage: recowork-dsh setup --root DIR [--root DIR ...] [--rw FILE] [--dsh-home DIR] [--adopt-existing]'

function existing(typed: string, kind: 'folder' | 'file'): string {
  const stats = statSync(userPath(typed), { throwIfNoEntry: false })
  if (typed !== '' && stats?.isDirectory() === (kind === 'folder')) return realpathSync(userPath(typed))
  throw badInput('BAD_PATH', `"${typed}" is not a ${kind}.`, USAGE)
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      root: { type: 'string', multiple: true },
      rw: { type: 'string' },
      'dsh-home': { type: 'string' },
      'adopt-existing': { type: 'boolean' },
    },
  })
  if (positionals.join() !== 'setup' || !(values.root ?? values.rw))
    throw badInput('USAGE', 'There is nothing to set up.', USAGE)
  const roots = values.root && { allowedRoots: [...new Set(values.root.map((root) => existing(root, 'folder')))] }
  const rw = values.rw === undefined ? {} : { rwPath: existing(values.rw, 'file') }
  const layout = homeLayout(homePath(values['dsh-home']))
  const { changed, backup } = await configureRow(layout, {
    owner: 'recowork-dsh',
    id: 'dsh-recowork',
    adoptExisting: values['adopt-existing'] ?? false,
    configure: (current) => ({ ...current, ...roots, ...rw }),
  })
  console.log(changed ? `Updated ${layout.patch}. It was saved in ${backup}.` : `${layout.patch} says that already.`)
} catch (error) {
  console.error(`error ${messageOf(error)}\n${error instanceof DevError ? error.nextStep : USAGE}`)
  process.exitCode = Exit.badInput
}
