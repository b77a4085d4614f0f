FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci

FROM node:24-bookworm-slim
# Watches with --render need a browser: build with --build-arg CHROMIUM=1.
ARG CHROMIUM
RUN if [ -n "$CHROMIUM" ]; then \
      apt-get update && apt-get install -y --no-install-recommends chromium && rm -rf /var/lib/apt/lists/*; \
    fi
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --omit=peer --ignore-scripts --no-audit --cache .npm && rm -rf .npm
COPY --from=build /source/dist dist
RUN ln -s /app/dist/cli/main.js /usr/local/bin/wrapwatch && install -d -o node -g node -m 700 /data

USER node
WORKDIR /data
ENV WRAPWATCH_HOME=/data/store
VOLUME /data
EXPOSE 7463
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:7463/health').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["wrapwatch"]
CMD ["serve", "--host", "0.0.0.0"]
