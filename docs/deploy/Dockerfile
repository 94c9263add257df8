# Build from the repository's root: docker build -f docs/deploy/Dockerfile -t weir .
FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci --no-audit --no-fund && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o node -g node /data
USER node
VOLUME /data
EXPOSE 4680
ENTRYPOINT ["node", "dist/weir.js"]
CMD ["serve", "--host", "0.0.0.0", "--data", "/data", "--no-open"]
