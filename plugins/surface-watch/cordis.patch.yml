- insert:
    - id: surface-watch
      name: dsh-surface-watch
      # Never true. It is evaluated before any row starts, which is in time to see who registers each tool.
      disabled: !!js (process.getBuiltinModule('module').createRequire(ctx.baseUrl)('dsh-surface-watch/sources').trackSources(ctx), false)
