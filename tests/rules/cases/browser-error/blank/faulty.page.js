pageParts.push(({ fill }) => {
  // Harm: the page shows nothing.
  fill({ name: 'settings.section', id: 'notes', label: 'Notes' }, () => null)
})
