import { type ReactNode } from 'react'
import type { Overview } from '../api.ts'
import { worded } from '../refusals.ts'
import { Dashboard } from './Dashboard.tsx'
import { Documents } from './Documents.tsx'
import { NewWorkspace } from './NewWorkspace.tsx'
import { Choice, type Kit, Problem, useLoaded } from './kit.tsx'
import { type Select, type Selection, VIEWS, useSelection } from './selection.ts'
import { STYLE } from './style.ts'

export function Cockpit({ kit }: { kit: Kit }): ReactNode {
  const [selection, select] = useSelection()
  const { isOpen } = selection
  return (
    <section className="recowork" aria-label={kit.t('title')}>
      <style>{STYLE}</style>
      <button className="toggle" aria-expanded={isOpen} onClick={() => select({ isOpen: !isOpen })}>
        {kit.t('title')}
      </button>
      {isOpen && <Body kit={kit} selection={selection} select={select} />}
    </section>
  )
}

function Body({ kit, selection, select }: { kit: Kit; selection: Selection; select: Select }): ReactNode {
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
  select: Select
}): ReactNode {
  const { t } = kit
  const { root, workspaces } = overview.roots.find((entry) => entry.root === selection.root) ?? overview.roots[0] ?? {}
  if (!root || !workspaces)
    return (
      <p>
        {t('noRoots')} {worded(overview.setUp, t)}
      </p>
    )
  // One that is gone, or too deep to be listed, stays chosen: another must never take its place unseen.
  const destination = (selection.root === root ? selection.workspace : undefined) ?? workspaces[0]
  const isNew = selection.view === 'new'
  return (
    <>
      <div className="row">
        <Choice
          label={t('root')}
          options={overview.roots.map((entry) => entry.root)}
          value={root}
          onChange={(chosen) => select({ root: chosen, workspace: undefined })}
        />
        {!isNew && destination && (
          <Choice
            label={t('workspace')}
            options={[...new Set([...workspaces, destination])]}
            value={destination}
            onChange={(workspace) => select({ root, workspace })}
          />
        )}
      </div>
      {isNew ? (
        <NewWorkspace
          key={root}
          kit={kit}
          root={root}
          templates={overview.templates}
          onCreated={(workspace) => select({ view: 'dashboard', root, workspace, round: selection.round + 1 })}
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
  return view === 'dashboard' ? (
    <Dashboard key={value.path} kit={kit} status={value} />
  ) : (
    <Documents kit={kit} status={value} />
  )
}
