import { type ReactNode, useState } from 'react'
import type { Overview } from '../api.ts'
import { Dashboard } from './Dashboard.tsx'
import { Documents } from './Documents.tsx'
import { NewWorkspace } from './NewWorkspace.tsx'
import { Choice, type Kit, Problem, useLoaded } from './kit.tsx'
import { STYLE } from './style.ts'

const VIEWS = ['dashboard', 'status', 'new'] as const

/** All that the cockpit remembers, and only while the page is open. */
interface Selection {
  view: (typeof VIEWS)[number]
  root?: string
  workspace?: string
  /** Counts refreshes. */
  round: number
}

export function Cockpit({ kit }: { kit: Kit }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <section className="recowork" aria-label={kit.t('title')}>
      <style>{STYLE}</style>
      <button className="toggle" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {kit.t('title')}
      </button>
      {isOpen && <Body kit={kit} />}
    </section>
  )
}

function Body({ kit }: { kit: Kit }): ReactNode {
  const [selection, setSelection] = useState<Selection>({ view: 'dashboard', round: 0 })
  const select = (change: Partial<Selection>): void => setSelection({ ...selection, ...change })
  const overview = useLoaded(String(selection.round), () => kit.host.overview({}))
  return (
    <div className="body">
      <div className="row" role="tablist">
        {VIEWS.map((view) => (
          <button key={view} role="tab" aria-selected={view === selection.view} onClick={() => select({ view })}>
            {kit.t(view)}
          </button>
        ))}
        <button className="end" onClick={() => select({ round: selection.round + 1 })}>
          {kit.t('refresh')}
        </button>
      </div>
      <Problem text={overview.error} />
      {overview.value && <View kit={kit} overview={overview.value} selection={selection} select={select} />}
    </div>
  )
}

function View({
  kit,
  overview,
  selection,
  select,
}: {
  kit: Kit
  overview: Overview
  selection: Selection
  select(change: Partial<Selection>): void
}): ReactNode {
  const { t } = kit
  const { root, workspaces } = overview.roots.find((entry) => entry.root === selection.root) ?? overview.roots[0] ?? {}
  if (!root || !workspaces) return <p>{t('noRoots')}</p>
  const destination = workspaces.find((name) => name === selection.workspace) ?? workspaces[0]
  const isNew = selection.view === 'new'
  return (
    <>
      <div className="row">
        <Choice
          label={t('root')}
          options={overview.roots.map((entry) => entry.root)}
          value={root}
          onChange={(chosen) => select({ root: chosen })}
        />
        {!isNew && destination && (
          <Choice
            label={t('workspace')}
            options={workspaces}
            value={destination}
            onChange={(workspace) => select({ workspace })}
          />
        )}
      </div>
      {isNew ? (
        <NewWorkspace
          key={root}
          kit={kit}
          root={root}
          templates={overview.templates}
          onCreated={(workspace) => select({ view: 'dashboard', workspace, round: selection.round + 1 })}
        />
      ) : destination ? (
        <Workspace kit={kit} root={root} destination={destination} view={selection.view} />
      ) : (
        <p>{t('noWorkspaces')}</p>
      )}
    </>
  )
}

function Workspace({
  kit,
  root,
  destination,
  view,
}: {
  kit: Kit
  root: string
  destination: string
  view: Selection['view']
}): ReactNode {
  const { value, error } = useLoaded(`${root}/${destination}`, () => kit.host.status({ root, destination }))
  if (!value) return <Problem text={error} />
  return view === 'dashboard' ? <Dashboard kit={kit} status={value} /> : <Documents kit={kit} status={value} />
}
