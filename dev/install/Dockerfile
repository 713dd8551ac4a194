FROM node:26-bookworm-slim AS system

ENV DSH_DEV_CONTAINER=1 \
    XDG_CACHE_HOME=/opt/cache \
    npm_config_update_notifier=false \
    PATH=/opt/dsh-dev/bin:$PATH:/opt/dsh-dev/node_modules/.bin

# git and certificates are for the agent's shell and for plugins that have git dependencies.
# Linux hides the environment of a program that its user may run but not read: compose.sdk.yml needs two.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates git procps tini \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o node -g node /opt/dsh-dev /opt/cache /data /workspace /work /work/plugin \
 && install -D -m 711 -t /opt/opaque /usr/bin/tini /usr/bin/env \
 && install -d -m 1777 /runner-keys \
 && ln -s /opt/dsh-dev/node_modules /node_modules


FROM system AS dependencies

USER node
WORKDIR /opt/dsh-dev
# A checkout has the first of these locks, and an installed package the second.
COPY --chown=node:node package.json package-lock.jso[n] dist/image-lock.jso[n] ./
COPY --chown=node:node bin bin
RUN { [ -f package-lock.json ] || mv image-lock.json package-lock.json; } \
 && npm pkg delete scripts.prepare \
 && npm ci --ignore-scripts --no-audit --no-fund \
 && rm -rf ~/.npm


# The locked hosts go into the images, so that a container starts with no network. Dated and compiled files
# are dropped: the result is then the same on every build, and so is the layer that it is copied into.
FROM dependencies AS build

# pip gets the hosts that come as wheels. The images themselves have no Python.
USER root
RUN apt-get update && apt-get install -y --no-install-recommends python3-pip
USER node

COPY --chown=node:node . .
RUN --mount=type=cache,target=/tmp/pnpm,uid=1000,gid=1000 \
    npm run --silent build \
 && if [ -n "${NODE_EXTRA_CA_CERTS:-}" ]; then \
      cat /etc/ssl/certs/ca-certificates.crt "$NODE_EXTRA_CA_CERTS" >/tmp/ca.pem && export PIP_CERT=/tmp/ca.pem; \
    fi \
 && PIP_CACHE_DIR=/tmp/pnpm/pip pnpm_config_store_dir=/tmp/pnpm/store pnpm_config_cache_dir=/tmp/pnpm/cache dsh-dev container warm \
 && rm -rf node_modules /opt/cache/node-gyp /opt/cache/dsh-dev/compiled \
 && find /opt/cache/dsh-dev -maxdepth 5 \( -name .modules.yaml -o -name '.pnpm-*' \) -prune -exec rm -rf {} + \
 && chmod a+w /opt/cache/dsh-dev /opt/cache/dsh-dev/*


# The layers that both images share, and that a change to dsh-dev's source leaves alone.
FROM dependencies AS hosts

COPY --from=build /opt/cache /opt/cache


FROM hosts AS dsh-web

COPY --from=build /opt/dsh-dev /opt/dsh-dev
WORKDIR /workspace
EXPOSE 3080
ENTRYPOINT ["dsh-dev", "container"]
CMD ["web"]


FROM hosts AS dsh-test

USER root
RUN apt-get update \
 && apt-get install -y --no-install-recommends chromium fonts-dejavu-core fonts-wqy-microhei sudo \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --non-unique --uid 1000 --gid node --create-home --shell /bin/bash tester \
 && chmod a+w /opt/cache

COPY --from=build /opt/dsh-dev /opt/dsh-dev
COPY --chmod=755 dev/install/image/adopt-checkout dev/install/image/start-runner /usr/local/bin/
COPY --chmod=440 dev/install/image/sudoers /etc/sudoers.d/dsh-test

USER tester
# Docker would look it up by the uid, which is also the user node's.
ENV HOME=/home/tester
WORKDIR /work/plugin
ENTRYPOINT ["start-runner"]
CMD []
