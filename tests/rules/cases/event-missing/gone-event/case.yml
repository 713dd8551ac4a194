run: lasting
says: no event settings/updated
stage: api
