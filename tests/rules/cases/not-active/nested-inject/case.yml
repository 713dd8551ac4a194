run: lasting
says: 'nested inject .*never comes: nonesuch'
healthy:
  settings:
    optionalServices: ["maybe"]
