// oxlint-disable typescript/no-explicit-any -- this runs in the page, among the host's untyped objects

/** One thing that a plugin has put in a slot. */
export interface SlotUse {
  slot: string
  /** Its id or key. */
  id: string
  label: string
  hasRendered: boolean
}

export interface SlotSpy {
  uses(): SlotUse[]
  /** Calls a method of one of the page's services, if this host has it. */
  call(service: string, method: string, ...args: unknown[]): boolean
}

declare global {
  var dshDevSlots: SlotSpy | undefined
}

/** The element around what a plugin has put in a slot for settings. */
export function settingsEntry({ slot, id }: Pick<SlotUse, 'slot' | 'id'>): string {
  return `[data-dsh-dev-entry=${JSON.stringify(`${slot} ${id}`)}]`
}

/** Notes what a package puts in slots, and whether each has rendered. It runs in the page, so it can use no import. */
export function spyOnSlots(packageName: string): void {
  const entries: { options: any; hasRendered: boolean }[] = []
  let root: any = undefined
  let isOwn: boolean = false
  const idOf = (options: any): string => String(options.id ?? options.key ?? '')
  let isWatching = false
  const watch = (pageRequire: (name: string) => any): void => {
    if (isWatching) return
    isWatching = true
    const { Fiber } = pageRequire('@deepseek-ai/cordis')
    const { SlotCore } = pageRequire('@deepseek-ai/dsh-client-ui-slots')
    const { createElement } = pageRequire('react')
    const { effect } = Fiber.prototype
    const { register } = SlotCore.prototype
    Fiber.prototype.effect = function (...args: unknown[]) {
      const wasOwn = isOwn
      root = this.ctx[Symbol.for('cordis.root')] ?? this.ctx.root
      isOwn = this.entry?.options.name === packageName
      try {
        return effect.apply(this, args)
      } finally {
        isOwn = wasOwn
      }
    }
    SlotCore.prototype.register = function (options: any, component: unknown) {
      if (!isOwn) return register.call(this, options, component)
      const entry = entries.find((one) => one.options.name === options.name && idOf(one.options) === idOf(options)) ?? {
        options,
        hasRendered: false,
      }
      if (!entries.includes(entry)) entries.push(entry)
      const marks = { style: { display: 'contents' }, 'data-dsh-dev-entry': `${options.name} ${idOf(options)}` }
      return register.call(this, options, (props: object) => {
        entry.hasRendered = true
        const element = createElement(component, props)
        return /^(settings|plugins)\./.test(options.name) ? createElement('div', marks, element) : element
      })
    }
  }
  globalThis.dshDevSlots = {
    uses: () =>
      entries.map(({ options, hasRendered }) => ({
        slot: options.name,
        id: idOf(options),
        label: String((typeof options.label === 'function' ? options.label() : options.label) ?? ''),
        hasRendered,
      })),
    call: (service, method, ...args) => {
      const found = root?.get(service)
      found?.[method]?.(...args)
      return Boolean(found?.[method])
    },
  }

  let loader: any
  Object.defineProperty(globalThis, '__ModuleLoader__', {
    configurable: true,
    get: () => loader,
    set(given) {
      loader = given
      let { load } = given
      // The host replaces `load` once it has started, and gives the new one what was queued.
      const spying = (module: any): unknown => {
        if (given.mode === 'queue') return load.call(given, module)
        const factory = (pageRequire: any): unknown => {
          // On newer hosts, the modules that this requires are loaded here too.
          if (module.id === packageName) watch(pageRequire)
          return module.factory(pageRequire)
        }
        return load.call(given, { ...module, factory })
      }
      Object.defineProperty(given, 'load', {
        get: () => spying,
        set(next) {
          load = next
        },
      })
    },
  })
}
