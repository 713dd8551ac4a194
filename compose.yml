# The Web UI with your plugin, a browser test runner and the model server. See dev/install/README.md.
# Compose makes a name of the plugin's path, so that each plugin has containers and volumes of its own.
# It reads this line twice: to make that name, and to check the file. 2.26 and 2.27 would then refuse the path, but by
# then COMPOSE_PROJECT_NAME holds the name.
name: ${COMPOSE_PROJECT_NAME:-${DSH_STACK:-dsh-dev}${PLUGIN_DIR:+-}${PLUGIN_DIR:-}}

include:
  - compose.${MODEL_SERVER:-vllm}.yml

services:
  dsh-web:
    extends:
      file: compose.parts.yml
      service: agent${WORKSPACE_DIR:+-in-folder}
    environment:
      DSH_PORT: ${DSH_PORT:-3080}
      DSH_DEV_INSPECT:
    ports:
      - 127.0.0.1:${DSH_PORT:-3080}:3080
    volumes:
      - web-data:/data
      - runner-keys:/runner-keys:ro
    networks:
      default:
      own:
        # Several stacks share the default network, so the service's name may be another stack's.
        aliases: [own-web]
    healthcheck:
      test:
        - CMD
        - node
        - -e
        # Not fetch, which takes several times the CPU to load.
        - "http.get('http://127.0.0.1:3080/.dsh-dev/health', (r) => { process.exitCode = r.statusCode === 200 ? 0 : 1; r.pipe(process.stdout) }).on('error', () => process.exit(1))"
      interval: 3s
      timeout: 10s
      start_period: 5m

  dsh-test:
    extends:
      file: compose.parts.yml
      service: dsh
    image: dsh-dev-test
    build:
      context: .
      dockerfile: dev/install/Dockerfile
      target: dsh-test
    environment:
      E2E_MODEL:
      CI:
    volumes:
      - type: bind
        source: ${PLUGIN_DIR:-./examples/hello}
        target: /plugin
        bind:
          create_host_path: false
      - runner-keys:/runner-keys
    networks: [default, own]
    shm_size: 1gb
    healthcheck:
      test: [CMD, test, -f, /home/tester/dsh-web-url]
      interval: 3s
      start_period: 5m

networks:
  own:
    internal: true

volumes:
  web-data:
  workspace:
  runner-keys:
