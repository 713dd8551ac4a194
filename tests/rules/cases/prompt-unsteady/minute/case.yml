run: lasting
says: 'section "minute" differs'
