# Web processes and workers that share no disk. It needs two passwords, of letters and digits, in docker/.env:
# POSTGRES_PASSWORD and VALKEY_PASSWORD.
name: retold

x-retold: &retold
  image: retold
  environment:
    RETOLD_DATABASE_URL: postgresql://retold:${POSTGRES_PASSWORD:?Set it in docker/.env}@postgres/retold
    RETOLD_REDIS_URL: redis://:${VALKEY_PASSWORD:?Set it in docker/.env}@valkey
  depends_on:
    postgres: {condition: service_healthy}
    valkey: {condition: service_healthy}
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  read_only: true
  tmpfs: ["/tmp"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  web:
    <<: *retold
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [serve, --no-worker]
    # A port that Docker publishes on every address gets past the host's firewall.
    ports: ["127.0.0.1:8600:8600"]

  worker:
    <<: *retold
    # The image is the one that `web` builds.
    pull_policy: never
    command: [worker]
    healthcheck: {disable: true}
    deploy: {replicas: 2}

  postgres:
    image: pgvector/pgvector:pg18
    command: [postgres, -c, shared_buffers=1GB, -c, maintenance_work_mem=1GB]
    # The graph is built in shared memory, up to maintenance_work_mem.
    shm_size: 1200mb
    environment:
      POSTGRES_USER: retold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in docker/.env}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, retold]
      interval: 2s
      retries: 30
    restart: unless-stopped

  valkey:
    image: valkey/valkey:9
    # It holds nothing that is worth saving.
    command: [valkey-server, --save, "", --requirepass, "${VALKEY_PASSWORD:?Set it in docker/.env}"]
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?Set it in docker/.env}
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
