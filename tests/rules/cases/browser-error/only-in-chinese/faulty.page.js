pageParts.push(({ ctx, fill, h }) => {
  fill({ name: 'settings.section', id: 'search', label: 'Search' }, () => {
    // Fault: it has no Chinese words.
    if (ctx.locale.getLocale().active === 'zh') throw new Error('no words')
    return h('input')
  })
})
