export const STYLE = `
.recowork { box-sizing: border-box; width: calc(100% - 32px); max-width: var(--dsh-composer-card-max-width); margin: 0 auto;
  border: 1px solid var(--dsw-alias-border-l2); border-radius: 12px; color: var(--dsw-alias-label-primary); font-size: 13px; }
.recowork :is(button, select, input) { font: inherit; color: inherit; padding: 4px 10px; border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 8px; background: transparent; max-width: 260px; }
.recowork :is(select, option) { background: var(--dsw-alias-bg-layer-1); color: var(--dsw-alias-label-primary); }
.recowork button { cursor: pointer; }
.recowork button:disabled { opacity: .5; cursor: default; }
.recowork .toggle { width: 100%; max-width: none; padding: 8px 16px; border: 0; font-weight: 600; text-align: left; }
.recowork .toggle::before { content: '▸' / ''; margin-right: 8px; }
.recowork .toggle[aria-expanded=true]::before { content: '▾' / ''; }
.recowork .body { display: grid; gap: 10px; max-height: 40vh; padding: 0 16px 12px; overflow: auto; overflow-wrap: anywhere; }
.recowork .row { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
.recowork label { display: flex; align-items: center; gap: 6px; }
.recowork [role=tab] { border-color: transparent; }
.recowork [aria-selected=true] { background: #8882; font-weight: 600; }
.recowork .end { margin-left: auto; }
.recowork .primary { border-color: transparent; background: #3964fe; color: #fff; }
.recowork :is(.quiet, dt) { color: var(--dsw-alias-label-tertiary); }
.recowork :is([role=alert], .trouble) { color: #e5484d; }
.recowork dl { display: grid; grid-template-columns: max-content 1fr; gap: 6px 16px; }
.recowork :is(dl, dd, p, ul, pre) { margin: 0; }
.recowork h4 { margin: 0; font: inherit; font-weight: 600; }
.recowork ul { padding-left: 16px; }
.recowork pre { padding: 8px; white-space: pre-wrap; }
.recowork summary { cursor: pointer; }`
