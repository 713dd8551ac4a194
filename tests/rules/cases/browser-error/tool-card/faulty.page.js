pageParts.push(({ fill }) => {
  fill({ name: 'tool.call.toolview', key: 'draw' }, (props) => {
    // Fault: a card gets no such prop.
    return props.result.text
  })
})
