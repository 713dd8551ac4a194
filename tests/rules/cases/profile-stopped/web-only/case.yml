run: oldest-host
says: 'headless profile .*webServer'
