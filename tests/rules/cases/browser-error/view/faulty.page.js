pageParts.push(({ fill }) => {
  fill({ name: 'conversation.view', id: 'map', label: 'Map' }, (props) => {
    // Fault: a view gets no such prop.
    return props.map.size
  })
})
