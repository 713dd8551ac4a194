run: lasting
says: 'event type "tally/step"'
