run: lasting
says: 'section "now" differs between steps'
