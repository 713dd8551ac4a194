FROM node:22-bookworm-slim AS platform

ENV DSH_DEV_CONTAINER=1 \
    XDG_CACHE_HOME=/opt/cache \
    npm_config_update_notifier=false \
    PATH=/opt/dsh-dev/bin:$PATH:/opt/dsh-dev/node_modules/.bin

# git and certificates are for the agent's shell and for plugins that have git dependencies.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates git procps \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o node -g node /opt/dsh-dev /opt/cache /data /workspace \
 && install -d -m 1777 /runner-keys \
 && ln -s /opt/dsh-dev/node_modules /node_modules

USER node
WORKDIR /opt/dsh-dev

COPY --chown=node:node package.json package-lock.json ./
COPY --chown=node:node bin bin
RUN npm ci --ignore-scripts --no-audit --no-fund && rm -rf ~/.npm

COPY --chown=node:node . .
# The host goes into the image, so that a container starts with no network.
RUN --mount=type=cache,target=/tmp/pnpm,uid=1000,gid=1000 \
    npm run --silent build \
 && pnpm_config_store_dir=/tmp/pnpm/store pnpm_config_cache_dir=/tmp/pnpm/cache dsh-dev types \
 && chmod a+w /opt/cache /opt/cache/dsh-dev /opt/cache/dsh-dev/*


FROM platform AS dsh-web

WORKDIR /workspace
EXPOSE 3080
ENTRYPOINT ["dsh-dev", "container"]
CMD ["web"]


# From the base image, so that a change to dsh-dev does not install the browser again.
FROM node:22-bookworm-slim AS dsh-test

RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates chromium fonts-dejavu-core fonts-wqy-microhei git procps sudo \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --non-unique --uid 1000 --gid node --create-home --shell /bin/bash tester \
 && install -d -o node -g node /work /work/plugin \
 && install -d -m 1777 /runner-keys \
 && ln -s /opt/dsh-dev/node_modules /node_modules

ENV DSH_DEV_CONTAINER=1 \
    XDG_CACHE_HOME=/opt/cache \
    npm_config_update_notifier=false \
    PATH=/opt/dsh-dev/bin:$PATH:/opt/dsh-dev/node_modules/.bin

COPY --from=platform /opt/cache /opt/cache
COPY --from=platform /opt/dsh-dev /opt/dsh-dev
COPY --chmod=755 dev/install/image/adopt-checkout dev/install/image/start-runner /usr/local/bin/
COPY --chmod=440 dev/install/image/sudoers /etc/sudoers.d/dsh-test

USER tester
WORKDIR /work/plugin
ENTRYPOINT ["start-runner"]
CMD []
