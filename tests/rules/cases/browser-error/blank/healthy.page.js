pageParts.push(({ fill }) => {
  fill({ name: 'settings.section', id: 'notes', label: 'Notes' }, () => 'No notes yet.')
})
