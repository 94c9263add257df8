# Set POSTGRES_PASSWORD (letters and digits) and WEIR_ENCRYPTION_KEY (32 random characters) in a .env file beside this.
x-weir: &weir
  build: { context: ../.., dockerfile: docs/deploy/Dockerfile }
  environment:
    WEIR_DATABASE_URL: postgres://weir:${POSTGRES_PASSWORD:?}@postgres/weir
    WEIR_ENCRYPTION_KEY: ${WEIR_ENCRYPTION_KEY:?}
  volumes: [files:/data]
  depends_on: { postgres: { condition: service_healthy } }
  init: true
  restart: unless-stopped
  stop_grace_period: 40s

services:
  server:
    <<: *weir
    command: [serve, --host, 0.0.0.0, --data, /data, --no-open, --no-worker]
    ports: ["127.0.0.1:4680:4680"]

  worker:
    <<: *weir
    command: [worker, --data, /data]
    deploy: { replicas: 2 }

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: weir
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, weir], interval: 2s, retries: 30 }
    restart: unless-stopped

volumes:
  files:
  database:
