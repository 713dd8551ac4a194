pageParts.push(({ fill, h }) => {
  // What is typed into a search box is not kept, and need not be.
  fill({ name: 'settings.section', id: 'search', label: 'Search' }, () => h('input'))
})
