// The end of a case plugin's browser code. Each case has added a function to `pageParts`.
window.__ModuleLoader__.load({
  id: 'dsh-sample',
  factory: (require) => ({
    inject: ['slots', 'locale'],
    apply(ctx) {
      const { createElement: h, useEffect, useState } = require('react')
      const fill = (options, Part) => ctx.slots.inject(options.name, () => ctx.slots.register(options, Part))

      /** A field and a Save button, for the value that the host serves at `path`. */
      function ValuePage({ path, beforeSave }) {
        const [value, setValue] = useState()
        useEffect(() => {
          fetch(path)
            .then((reply) => reply.text())
            .then(setValue)
        }, [])
        const save = () => {
          beforeSave?.(value)
          fetch(`${path}?${value}`, { method: 'POST' })
        }
        if (value === undefined) return null
        const field = h('input', { value, onChange: ({ target }) => setValue(target.value) })
        return h('p', {}, field, h('button', { onClick: save }, 'Save'))
      }

      for (const part of pageParts) part({ ctx, fill, h, ValuePage })
    },
  }),
})
