# yaml-language-server: $schema=node_modules/dsh-dev-platform/dsh-dev.schema.json
version: 1

# The versions of DSH that the tests and CI run on.
hosts: [DEFAULT_HOST]
