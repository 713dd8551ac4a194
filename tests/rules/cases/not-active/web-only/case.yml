run: web-only
says: 'headless profile .*webServer'
status: warn
